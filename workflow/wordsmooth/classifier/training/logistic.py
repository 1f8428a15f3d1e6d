"""The small logistic regressions that calibrate a model."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize


def signs(truth: np.ndarray) -> np.ndarray:
    """-1 for a yes and 1 for a no, which turns log-odds into those of the wrong answer."""
    return 1 - 2 * truth.astype(np.float32)


def losses_and_errors(log_odds: np.ndarray, signs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each entry's log-loss, and its slope. These are many times quicker than SciPy's."""
    wrong = log_odds * signs
    np.exp(wrong.clip(-30, 30, out=wrong), out=wrong)
    both = wrong + 1
    wrong /= both
    wrong *= signs
    return np.log(both, out=both), wrong


def fit_logistic(
    features: np.ndarray, truth: np.ndarray, counts: np.ndarray, prior: Sequence[float], rising: int
) -> list[float]:
    """Coefficients for `features` of shape (features, entries), drawn lightly to `prior`.

    The first `rising` of them stay positive.
    """
    size, answers = counts.sum(dtype=float) + 1, signs(truth)

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        losses, errors = losses_and_errors(values.astype(features.dtype) @ features, answers)
        change = values - prior
        total = np.sum(counts * losses, dtype=float) + change @ change
        return total / size, (features @ (counts * errors) + 2 * change) / size

    bounds = [(0.01, None)] * rising + [(None, None)] * (len(prior) - rising)
    return minimize(loss, prior, jac=True, bounds=bounds, options={"ftol": 1e-7}).x.tolist()


def highest_odds(counts: np.ndarray) -> float:
    """A model that was checked on 50 rows never claims much over 99%."""
    return 2 * float(counts.sum()) + 4
