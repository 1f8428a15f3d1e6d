"""F-scores from integer category codes."""

import numpy as np


def f_scores(truth: np.ndarray, predicted: np.ndarray, categories: int) -> np.ndarray:
    """F1 per category, or NaN for one that has no text in `truth`. Shape (categories,)."""
    actual = np.bincount(truth, minlength=categories)
    claimed = np.bincount(predicted, minlength=categories)
    right = np.bincount(truth[truth == predicted], minlength=categories)
    return np.divide(2 * right, actual + claimed, out=np.full(categories, np.nan), where=actual > 0)


def macro_f(truth: np.ndarray, predicted: np.ndarray) -> float:
    """The mean F1 of the categories in `truth`."""
    return float(np.nanmean(f_scores(truth, predicted, max(truth.max(), predicted.max()) + 1)))
