"""The views' scores on rows that they were not fitted to."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

_FEWEST_ROWS_TO_FIT = 10_000
_SCORES_TO_FIT = 500_000
_SCORES_TO_FIT_SEVERAL = 1_500_000  # a label's own scale rests on its few rows


@dataclass(frozen=True)
class HeldOut:
    """Out-of-fold `scores` in shape (views, rows, classes), each view's of unit spread.

    `truth` and `taught` have shape (rows, classes): whether the row has the class, and whether its
    training folds did. `counts` is how much each row counts as evidence, and `importance` how much
    it matters to get it right.
    """

    scores: np.ndarray
    taught: np.ndarray
    truth: sparse.csr_array
    counts: np.ndarray
    importance: np.ndarray
    several: bool

    @property
    def fair(self) -> np.ndarray:
        """Whether each row's training folds had all of its classes."""
        rows, classes = self.truth.nonzero()
        return np.bincount(rows, ~self.taught[rows, classes], len(self.counts)) == 0

    def take(self, rows: np.ndarray) -> "HeldOut":
        return HeldOut(
            scores=self.scores.take(rows, axis=1),
            taught=self.taught[rows],
            truth=self.truth[rows],
            counts=self.counts[rows],
            importance=self.importance[rows],
            several=self.several,
        )

    def to_fit(self, rows: np.ndarray, seed: int) -> "HeldOut":
        """Enough of the fair ones of `rows` to fit a mix to."""
        scores = _SCORES_TO_FIT_SEVERAL if self.several else _SCORES_TO_FIT
        most = max(_FEWEST_ROWS_TO_FIT, scores // self.taught.shape[1])
        return self.take(np.random.default_rng(seed).permutation(rows[self.fair[rows]])[:most])

    def summed(self, weights: np.ndarray) -> np.ndarray:
        """The weighted sum of the views, in shape (rows, classes)."""
        return np.tensordot(weights.astype(np.float32), self.scores, 1)

    def masked(self, scores: np.ndarray) -> np.ndarray:
        """An untaught class is out of the running."""
        return np.where(self.taught, scores, np.float32(-1e4))


def spread(scores: np.ndarray, several: bool) -> float:
    """The standard deviation of anchored scores. Each of several labels has a level of its own."""
    if not scores.size:
        return 0.0
    return float(np.sqrt(scores.var(axis=0).mean()) if several else scores.std())
