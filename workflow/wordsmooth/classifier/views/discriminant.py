"""Linear discriminant analysis of dense vectors, with a shrunken covariance."""

import numpy as np

from wordsmooth.matrices import one_hot

_SHRINKAGE = 0.3


def discriminant(points: np.ndarray, truth: np.ndarray, classes: int) -> np.ndarray:
    """Weights for equally likely classes: (size + 1, classes), with the intercepts last."""
    sizes = np.bincount(truth, minlength=classes)
    means = (one_hot(truth, classes).T @ points) / np.maximum(sizes, 1)[:, None]
    scatter = points.T @ points
    within = (scatter - (means.T * sizes) @ means) / len(points)
    # Shrink by the total variance: with one row to a class, there is none within classes.
    ridge = _SHRINKAGE * np.trace(scatter) / points.size + 1e-6
    weights = np.linalg.solve(within + ridge * np.eye(len(within)), means.T)
    return np.vstack([weights, -0.5 * np.sum(means.T * weights, axis=0)]).astype(np.float32)
