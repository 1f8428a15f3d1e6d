"""Word smoothing as a scikit-learn transformer."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from numbers import Integral, Real
from typing import Literal, Self

from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_is_fitted
from threadpoolctl import threadpool_limits

from wordsmooth.errors import InputError
from wordsmooth.smoothing.category_clusters import ClusterSettings, category_clusters
from wordsmooth.smoothing.neighbours import MAX_NEIGHBOURS, nearest_neighbours
from wordsmooth.smoothing.pooled_clusters import PooledSettings, pooled_clusters
from wordsmooth.smoothing.replacement import Member, replacement_table
from wordsmooth.text.tokens import checked_texts, words
from wordsmooth.vectors.word2vec import Word2VecSettings, train_word2vec


class WordSmoother(TransformerMixin, BaseEstimator):
    """Replace similar words by one representative, learned from the texts given to `fit`.

    The `paper` variant clusters words per category and needs labels; `pooled` needs none.
    `tokenizer` turns a text into its words; the default keeps all words, in lower case.
    The other parameters are the `smoothing` settings of config.yaml.

    After `fit`, `table_` maps each word that changes to its representative, and
    `unsmoothed_` lists the categories in which no words were clustered.

    >>> texts = ["my car broke", "my auto broke", "a cake rose", "a loaf rose"] * 50
    >>> smoother = WordSmoother(variant="pooled", pooled_k=1).fit(texts)
    >>> len(set(smoother.transform(["Car", "auto"])))
    1
    """

    def __init__(
        self,
        *,
        variant: Literal["paper", "pooled"] = "paper",
        theta: float = 0.65,
        l: float = 0.22,
        k: int = 1,
        sigma: float = 0.3,
        pooled_k: int = 3,
        size: int = 100,
        window: int = 5,
        min_count: int = 2,
        epochs: int = 30,
        negative: int = 0,
        sample: float = 0.0,
        tokenizer: Callable[[str], list[str]] | None = None,
        random_state: int = 0,
    ) -> None:
        self.variant = variant
        self.theta = theta
        self.l = l
        self.k = k
        self.sigma = sigma
        self.pooled_k = pooled_k
        self.size = size
        self.window = window
        self.min_count = min_count
        self.epochs = epochs
        self.negative = negative
        self.sample = sample
        self.tokenizer = tokenizer
        self.random_state = random_state

    def fit(self, texts: Iterable[str], labels: Iterable[Hashable] | None = None) -> Self:
        """Learn the replacement table."""
        self._check_parameters()
        tokens = self._tokens(texts)
        groups: dict[Hashable, list[list[str]]] = defaultdict(list)
        if self.variant == "pooled":
            groups[None] = tokens
        else:
            labels = [] if labels is None else list(labels)
            if len(labels) != len(tokens):
                raise InputError(
                    f"The paper variant needs a label for each text: got {len(tokens)} texts "
                    f"and {len(labels)} labels. The pooled variant needs none."
                )
            for text, label in zip(tokens, labels, strict=True):
                groups[label].append(text)
        # One thread, as in the workflow: the order of a sum can tip a word into another cluster.
        with threadpool_limits(1):
            clusters = {name: self._clusters(groups[name]) for name in sorted(groups, key=str)}
        self.table_ = replacement_table(clusters.values())
        self.unsmoothed_ = [n for n, members in clusters.items() if n is not None and not members]
        return self

    def transform(self, texts: Iterable[str]) -> list[str]:
        """Return each text's tokens after replacement, joined by spaces."""
        check_is_fitted(self)
        return [" ".join(self.table_.get(w, w) for w in text) for text in self._tokens(texts)]

    def _tokens(self, texts: Iterable[str]) -> list[list[str]]:
        return [list((self.tokenizer or words)(text)) for text in checked_texts(texts)]

    def _clusters(self, tokens: list[list[str]]) -> list[Member]:
        seed = self.random_state
        vectors = train_word2vec(tokens, Word2VecSettings.of(self))
        neighbours = nearest_neighbours(vectors)
        if self.variant == "pooled":
            pooled = PooledSettings(self.theta, self.pooled_k, seed)
            return pooled_clusters(vectors, neighbours, pooled)
        settings = ClusterSettings(self.theta, self.k, self.sigma, [self.l], seed)
        return category_clusters(vectors, neighbours, settings)[self.l]

    def _check_parameters(self) -> None:
        if self.variant not in ("paper", "pooled"):
            raise InputError(f"variant must be 'paper' or 'pooled', not {self.variant!r}.")
        check_scalar(self.theta, "theta", Real, min_val=0, max_val=1)
        check_scalar(self.l, "l", Real, min_val=0, max_val=1, include_boundaries="right")
        check_scalar(self.sigma, "sigma", Real, min_val=0, include_boundaries="neither")
        for name in ("k", "pooled_k"):
            check_scalar(getattr(self, name), name, Integral, min_val=1, max_val=MAX_NEIGHBOURS)
