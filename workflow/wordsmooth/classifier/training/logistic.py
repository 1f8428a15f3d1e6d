"""The small logistic regressions that calibrate a model."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize


def losses_and_errors(log_odds: np.ndarray, truth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each entry's log-loss, and its slope. These are several times quicker than SciPy's."""
    against = np.exp(-log_odds.clip(-30, 30))
    losses = np.log1p(against) + np.where(truth, 0, log_odds.clip(-30, None))
    return losses, 1 / (1 + against) - truth


def fit_logistic(
    features: np.ndarray, truth: np.ndarray, counts: np.ndarray, prior: Sequence[float], rising: int
) -> list[float]:
    """Coefficients for `features` of shape (features, entries), drawn lightly to `prior`.

    The first `rising` of them stay positive.
    """
    size = counts.sum(dtype=float) + 1

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        losses, errors = losses_and_errors(values.astype(features.dtype) @ features, truth)
        change = values - prior
        total = np.sum(counts * losses, dtype=float) + change @ change
        return total / size, (features @ (counts * errors) + 2 * change) / size

    bounds = [(0.01, None)] * rising + [(None, None)] * (len(prior) - rising)
    return minimize(loss, prior, jac=True, bounds=bounds, options={"ftol": 1e-7}).x.tolist()


def highest_odds(counts: np.ndarray) -> float:
    """A model that was checked on 50 rows never claims much over 99%."""
    return 2 * float(counts.sum()) + 4
