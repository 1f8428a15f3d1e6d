"""Linear discriminant analysis of dense vectors, with a shrunken covariance."""

import numpy as np

from wordsmooth.classifier.views.view import Lesson

_SHRINKAGE = 0.3


def discriminant(points: np.ndarray, lesson: Lesson, classes: int) -> np.ndarray:
    """Weights for equally likely classes: (size + 1, classes), with the intercepts last."""
    targets = lesson.targets(classes)
    sizes = targets.sum(axis=0).astype(float)
    means = (targets.T @ points) / np.maximum(sizes, 1e-9)[:, None]
    weighed = points * np.sqrt(lesson.weights, dtype=np.float32)[:, None]
    scatter = weighed.T @ weighed / sizes.sum()
    within = scatter - (means.T * sizes) @ means / sizes.sum()
    # Shrink by the total variance: with one row to a class, there is none within classes.
    ridge = _SHRINKAGE * np.trace(scatter) / len(scatter) + 1e-6
    weights = np.linalg.solve(within + ridge * np.eye(len(within)), means.T)
    return np.vstack([weights, -0.5 * np.sum(means.T * weights, axis=0)]).astype(np.float32)
