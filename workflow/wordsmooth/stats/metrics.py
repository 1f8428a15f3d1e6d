"""F-scores, from category codes or from marks."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from scipy import sparse


def f_scores(truth: np.ndarray, predicted: np.ndarray, categories: int) -> np.ndarray:
    """F1 per category, or NaN for one that has no text in `truth`. Shape (categories,)."""
    actual = np.bincount(truth, minlength=categories)
    claimed = np.bincount(predicted, minlength=categories)
    right = np.bincount(truth[truth == predicted], minlength=categories)
    return np.divide(2 * right, actual + claimed, out=np.full(categories, np.nan), where=actual > 0)


def macro_f(truth: np.ndarray, predicted: np.ndarray) -> float:
    """The mean F1 of the categories in `truth`."""
    return float(np.nanmean(f_scores(truth, predicted, max(truth.max(), predicted.max()) + 1)))


class Agreement(NamedTuple):
    """Whether each row is wholly `right`, and each class's summed weight of rows."""

    right: np.ndarray
    hits: np.ndarray
    actual: np.ndarray
    claimed: np.ndarray

    @property
    def f_scores(self) -> np.ndarray:
        """F1 per class, or NaN for one that no row has."""
        return np.where(self.actual > 0, _f(self.hits, self.actual + self.claimed), np.nan)

    @property
    def micro_f(self) -> float:
        return float(_f(self.hits.sum(), self.actual.sum() + self.claimed.sum()))


def _f(hits: np.ndarray, both: np.ndarray) -> np.ndarray:
    return 2 * hits / np.maximum(both, 1e-12)


def agreement(
    truth: sparse.csr_array, claimed: sparse.csr_array, weights: np.ndarray | None = None
) -> Agreement:
    """Both mark their classes in shape (rows, classes)."""
    weights = np.ones(truth.shape[0]) if weights is None else weights
    right = np.diff((truth != claimed).indptr) == 0
    return Agreement(right, weights @ (truth * claimed), weights @ truth, weights @ claimed)
