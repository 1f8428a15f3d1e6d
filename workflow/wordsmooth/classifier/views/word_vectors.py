"""A discriminant on word vectors that are learned from which words share texts.

They factorise a damped ratio of observed to expected co-occurrence, much as skip-gram does
implicitly, in about a tenth of word2vec's time.
"""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from wordsmooth.arrays.matrices import inverse_root, presence, scale_columns, scale_rows
from wordsmooth.classifier import defaults
from wordsmooth.classifier.views.view import Features, Moments, TrainingFold, View, per_class


class WordVectors(View):
    """A text is the tf-idf-weighted mean of its words' vectors.

    Each word carries the intercept, so a text with no such words gets no vote from this view.
    """

    name = "word_vectors"
    vote = defaults.STRONG_VOTE
    relative = True

    def __init__(self, features: Features) -> None:
        super().__init__(features)
        words = features.words.design.terms[:, : len(features.words.vocabulary.words)]
        self._columns, self._vectors = cooccurrence_vectors(words, features.seed)
        words = words[: len(features.weights)][:, self._columns]
        self._words = scale_rows(words, 1 / np.maximum(words.sum(axis=1), 1e-9))
        shares, vectors = self._words, self._vectors  # so that `Moments` does not keep `self` alive
        # A text is a point of each of its classes.
        weights = features.weights * features.label_counts
        self._moments = Moments(lambda rows: shares[rows] @ vectors, weights)

    @classmethod
    def applies(cls, features: Features) -> bool:
        """With labelled texts alone it adds nothing to one label a text, even when topics drift."""
        return bool(len(features.unlabelled)) or features.task.multilabel

    def fit(self, fold: TrainingFold) -> np.ndarray:
        design, classes = self.features.words.design, self.features.classes
        sums = per_class(self._words, fold).T @ self._vectors
        fitted = discriminant(
            self._moments.scatter(fold), sums, fold.sizes, defaults.DISCRIMINANT_SHRINKAGE
        )
        weights = design.zero_weights(classes)
        weights[self._columns] = self._vectors @ fitted[:-1] + fitted[-1]
        return weights


def cooccurrence_vectors(counts: sparse.csr_array, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """From (texts, words): the columns that get a vector, and their vectors of unit length."""
    rng = np.random.default_rng(seed)
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    columns = np.argsort(-frequency, kind="stable")[
        : min(defaults.MOST_WORDS_WITH_VECTORS, np.sum(frequency > 1))
    ]
    if len(columns) < 2:
        return columns[:0], np.zeros((0, 1), np.float32)
    groups = _groups(presence(counts[:, columns]), rng)
    together = sparse.csr_array(scale_rows(groups, inverse_root(groups.sum(axis=1))).T @ groups)
    together.setdiag(0)
    total = together.sum(axis=1) + 1e-9
    context = total**defaults.CONTEXT_POWER
    ratio = scale_columns(scale_rows(together, 1 / total), context.sum() / context)
    ratio.data = np.log1p(ratio.data / defaults.CONTEXT_SHIFT)
    left, values, _ = randomized_svd(
        ratio, min(defaults.VECTOR_SIZE, len(columns)), n_iter=3, random_state=seed
    )
    return columns, normalize(left * np.sqrt(values))


def _groups(texts: sparse.csr_array, rng: np.random.Generator) -> sparse.csr_array:
    sizes = np.diff(texts.indptr)
    pieces = -(-sizes // defaults.CONTEXT_WORDS)
    row = np.repeat(np.cumsum(pieces) - pieces, sizes) + rng.integers(np.repeat(pieces, sizes))
    places = row.astype(np.int32), texts.indices
    groups = sparse.csr_array((texts.data, places), shape=(pieces.sum(), texts.shape[1]))
    share = defaults.MOST_CONTEXT_PAIRS / np.sum(np.diff(groups.indptr).astype(np.int64) ** 2)
    return groups[rng.random(groups.shape[0]) < share]


def discriminant(
    scatter: np.ndarray, sums: np.ndarray, sizes: np.ndarray, shrinkage: float
) -> np.ndarray:
    """Weights for equally likely classes: (size + 1, classes), with the intercepts last.

    `sums` has shape (classes, size), and `sizes` is each class's total weight.
    """
    means, scatter = sums / np.maximum(sizes, 1e-9)[:, None], scatter / sizes.sum()
    within = scatter - (means.T * sizes) @ means / sizes.sum()
    # Shrink by the total variance: with one row to a class, there is none within classes.
    ridge = shrinkage * np.trace(scatter) / len(scatter) + 1e-6
    weights = np.linalg.solve(within + ridge * np.eye(len(within)), means.T)
    return np.vstack([weights, -0.5 * np.sum(means.T * weights, axis=0)]).astype(np.float32)
