"""Learn what nearness is usual, from the held-out rows."""

import numpy as np
from scipy import sparse

from wordsmooth.classifier.model.nearness import Nearness, closeness, nearness
from wordsmooth.classifier.training.ensemble import Ensemble
from wordsmooth.matrices import one_hot, presence
from wordsmooth.stats.splits import Split

_UNUSUAL_SHARE = 0.05


def learn_nearness(
    ensemble: Ensemble, splits: list[Split], best: np.ndarray, truth: sparse.csr_array
) -> tuple[Nearness, np.ndarray]:
    """What a model keeps, and each held-out row's closeness to its `best` class in its own fold."""
    space, classes = ensemble.material.words, ensemble.material.classes
    words = presence(space.design.terms[: ensemble.truth.shape[0], : len(space.vocabulary.words)])

    def seen(rows: np.ndarray) -> np.ndarray:
        found = (ensemble.truth[rows].T @ words[rows]).tocoo()
        bits = np.zeros((words.shape[1] + 1, classes), bool)
        bits[found.col, found.row] = True
        return np.packbits(bits, axis=1)

    near = np.zeros(len(best))
    ends = np.cumsum([len(test) for _, test in splits], dtype=int)
    for (train, test), end in zip(splits, ends, strict=True):
        held, rows = words[test].tocoo(), slice(end - len(test), end)
        weights = space.vocabulary.word_weights
        near[rows] = nearness(held.row, held.col, weights, seen(train), best[rows])
    right = (truth * one_hot(best, classes)).sum(axis=1) > 0
    usual = np.array([max(np.quantile(near[right], _UNUSUAL_SHARE) if right.any() else 0, 1e-6)])
    return Nearness(seen(np.arange(words.shape[0])), usual), closeness(near, usual)
