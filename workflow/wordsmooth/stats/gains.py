"""Compare two sets of out-of-fold predictions, fold by fold."""

import numpy as np

from wordsmooth.stats.folds import Folds
from wordsmooth.stats.metrics import f_scores
from wordsmooth.stats.significance import corrected_t_test


def fold_f_scores(predicted: np.ndarray, folds: Folds) -> np.ndarray:
    """F1 in shape (folds, categories); NaN where a fold lacks the category."""
    held = (folds.fold == number for number in range(folds.count))
    return np.array([f_scores(folds.truth[h], predicted[h], len(folds.categories)) for h in held])


def gain_over(predicted: np.ndarray, baseline: np.ndarray, folds: Folds) -> dict[str, float]:
    gains = fold_f_scores(predicted, folds) - fold_f_scores(baseline, folds)
    test = corrected_t_test(np.nanmean(gains, axis=1))
    return dict(zip(("gain", "gain_low", "gain_high", "p_value"), test, strict=True))
