"""The second paper's five techniques and ours, on one set of categories."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from wordsmooth.matrices import side_by_side
from wordsmooth.studies.word2vec.outcome import SetOutcome
from wordsmooth.studies.word2vec.variants import TECHNIQUES
from wordsmooth.svm.learner import fit_quietly
from wordsmooth.vectors.term_weights import Weighting, fit_term_weights

_VALIDATION_FOLDS = 3


@dataclass(frozen=True)
class TechniqueSettings:
    weighting: Weighting
    C: float
    vector_weights: Sequence[float]
    seed: int


@dataclass(frozen=True)
class Posts:
    """`counts` is (texts, words) and `vectors` (words, size). The rest have an entry per text."""

    counts: sparse.csr_array
    words: list[str]
    vectors: np.ndarray
    truth: np.ndarray
    training: np.ndarray
    copy: np.ndarray


@dataclass(frozen=True)
class Features:
    """The blocks that the techniques are built from. Each has a row per text."""

    posts: Posts
    settings: TechniqueSettings

    def _term_weights(self, stop: Collection[str]) -> sparse.csr_array:
        counts, words = self.posts.counts, self.posts.words
        fitted = fit_term_weights(counts[self.posts.training], words, self.settings.weighting, stop)
        return fitted.apply(counts)

    @cached_property
    def tfidf(self) -> sparse.csr_array:
        return self._term_weights(ENGLISH_STOP_WORDS)

    @cached_property
    def tfidf_all_words(self) -> sparse.csr_array:
        return self._term_weights(())

    @cached_property
    def summed(self) -> np.ndarray:
        return self.posts.counts @ self.posts.vectors

    @cached_property
    def weighted(self) -> np.ndarray:
        return self.tfidf @ self.posts.vectors

    @cached_property
    def unit(self) -> np.ndarray:
        """The weighted sums at length 1."""
        return normalize(self.weighted)

    @cached_property
    def vector_weight(self) -> float:
        posts, train = self.posts, self.posts.training
        return _choose_weight(
            self.tfidf[train],
            self.unit[train],
            posts.truth[train],
            posts.copy[train],
            self.settings,
        )

    def beside_tfidf(self, vectors: np.ndarray) -> sparse.csr_array:
        return side_by_side(self.tfidf, vectors)


def score_techniques(posts: Posts, settings: TechniqueSettings) -> SetOutcome:
    """Train each technique on the training texts, and test it on the others."""
    train, test = posts.training, ~posts.training
    if len(set(posts.truth[train])) < 2 or not test.any() or not posts.words:
        return SetOutcome([], np.zeros((0, 0), dtype=bool), [], np.nan)
    features, right, converged = Features(posts, settings), [], []
    for technique in TECHNIQUES:
        matrix = technique.features(features)
        model = LinearSVC(C=settings.C, dual=not technique.unscaled, random_state=settings.seed)
        converged.append(fit_quietly(model, matrix[train], posts.truth[train]))
        right.append(model.predict(matrix[test]) == posts.truth[test])
    names = [technique.name for technique in TECHNIQUES]
    return SetOutcome(names, np.array(right), converged, features.vector_weight)


def _choose_weight(
    tfidf: sparse.csr_array,
    unit: np.ndarray,
    truth: np.ndarray,
    copy: np.ndarray,
    settings: TechniqueSettings,
) -> float:
    """The vectors' weight that cross-validates best on training texts; of equals, the least."""
    copy = np.unique(copy, return_inverse=True)[1]
    fold = (
        np.random.default_rng(settings.seed).permutation(copy.max() + 1)[copy] % _VALIDATION_FOLDS
    )
    held = [fold == number for number in np.unique(fold) if len(set(truth[fold != number])) > 1]

    def right(weight: float) -> int:
        matrix, total = side_by_side(tfidf, weight * unit), 0
        for check in held:
            model = LinearSVC(C=settings.C, dual=True, tol=0.1, random_state=settings.seed)
            fit_quietly(model, matrix[~check], truth[~check])
            total += int(np.sum(model.predict(matrix[check]) == truth[check]))
        return total

    return float(max(sorted(settings.vector_weights), key=right))
