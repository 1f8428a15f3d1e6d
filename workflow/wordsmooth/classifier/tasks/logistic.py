"""The small logistic regressions that calibrate a model."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from wordsmooth.classifier import defaults

LARGEST_EXPONENT = 30


def minimised(
    loss: Callable[[np.ndarray], tuple[float, np.ndarray]],
    start: ArrayLike,
    least: ArrayLike,
    **options: float,
) -> np.ndarray:
    """The values, each from its `least`, at which `loss` is lowest. It gives its slopes too."""
    from scipy.optimize import Bounds, minimize  # slow to import, and predicting needs none

    return minimize(loss, start, jac=True, bounds=Bounds(least), options=options).x


def signs(truth: np.ndarray) -> np.ndarray:
    """-1 for a yes and 1 for a no, which turns log-odds into those of the wrong answer."""
    return 1 - 2 * truth.astype(np.float32)


def losses_and_errors(log_odds: np.ndarray, signs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each entry's log-loss, and its slope. These are many times quicker than SciPy's."""
    wrong = log_odds * signs
    np.exp(wrong.clip(-LARGEST_EXPONENT, LARGEST_EXPONENT, out=wrong), out=wrong)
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

    least = np.where(np.arange(len(prior)) < rising, defaults.LEAST_SLOPE, -np.inf)
    return minimised(loss, prior, least, ftol=1e-7).tolist()


def highest_odds(counts: np.ndarray) -> float:
    """A model that was checked on 50 rows never claims much over 99%."""
    return 2 * float(counts.sum()) + 4
