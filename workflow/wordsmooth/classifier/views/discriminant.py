"""Linear models of dense vectors, from sums that are cheap to update for each fold."""

from collections.abc import Callable

import numpy as np

from wordsmooth.classifier.model.head import blocks
from wordsmooth.classifier.views.view import Lesson


class Moments:
    """The weighted sums of the labelled rows' `points`, and of their outer products."""

    def __init__(self, points: Callable[[np.ndarray], np.ndarray], weights: np.ndarray) -> None:
        self._points, self._weights, self._rows = points, weights, np.arange(len(weights))
        self._of_all = self._scatter(self._rows)

    def scatter(self, lesson: Lesson) -> np.ndarray:
        """Shape (size, size). To subtract the rows left out is mostly cheaper than to add."""
        if 2 * len(lesson.rows) < len(self._rows):
            return self._scatter(lesson.rows)
        left_out = np.ones(len(self._rows), bool)
        left_out[lesson.rows] = False
        return self._of_all - self._scatter(self._rows[left_out])

    def _scatter(self, rows: np.ndarray) -> np.ndarray:
        total: np.ndarray = np.zeros(1)
        for block in blocks(rows):
            points = self._points(block)
            points *= np.sqrt(self._weights[block, None]).astype(points.dtype)
            total = total + points.T @ points
        return total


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
