"""The second paper's five techniques and ours, on one set of categories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from wordsmooth.matrices import side_by_side
from wordsmooth.studies.set_outcome import SetOutcome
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


def score_techniques(posts: Posts, settings: TechniqueSettings) -> SetOutcome:
    """Train each technique on the training texts, and test it on the others."""
    train, test = posts.training, ~posts.training
    if len(set(posts.truth[train])) < 2 or not test.any() or not posts.words:
        return SetOutcome([], np.zeros((0, 0), dtype=bool), [], np.nan)

    def weights(weighting: Weighting, stop: frozenset[str]) -> sparse.csr_array:
        fitted = fit_term_weights(posts.counts[train], posts.words, weighting, stop)
        return fitted.apply(posts.counts)

    tfidf = weights(settings.weighting, ENGLISH_STOP_WORDS)
    weighted = tfidf @ posts.vectors
    unit = normalize(weighted)
    weight = _choose_weight(
        tfidf[train], unit[train], posts.truth[train], posts.copy[train], settings
    )
    # The dual solver is the faster on rows of unit length; on unscaled sums it does not converge.
    features = {
        "w2v_sum": (posts.counts @ posts.vectors, False),
        "tfidf_all_words": (weights(settings.weighting, frozenset()), True),
        "tfidf": (tfidf, True),
        "w2v_weighted": (weighted, False),
        "combined": (side_by_side(tfidf, weighted), False),
        "combined_scaled": (side_by_side(tfidf, weight * unit), True),
    }
    right, converged = [], []
    for matrix, dual in features.values():
        model = LinearSVC(C=settings.C, dual=dual, random_state=settings.seed)
        converged.append(fit_quietly(model, matrix[train], posts.truth[train]))
        right.append(model.predict(matrix[test]) == posts.truth[test])
    return SetOutcome(list(features), np.array(right), converged, weight)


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
