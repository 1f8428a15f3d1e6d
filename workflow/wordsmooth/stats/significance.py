"""Significance tests and 95% intervals."""

from typing import NamedTuple

import numpy as np
from scipy import stats


class TestedMean(NamedTuple):
    """A mean, its 95% interval, and the two-sided p-value against zero."""

    mean: float
    low: float
    high: float
    p_value: float


def t_test(values: np.ndarray, test_to_train: float = 0.0) -> TestedMean:
    """The t-test of a mean. `test_to_train` adds Nadeau and Bengio's term for shared training."""
    n = len(values)
    mean = float(np.mean(values))
    error = float(np.sqrt((1 / n + test_to_train) * np.var(values, ddof=1)))
    if error == 0:
        return TestedMean(mean, mean, mean, float(mean == 0))
    margin = float(stats.t.ppf(0.975, n - 1)) * error
    p_value = float(2 * stats.t.sf(abs(mean) / error, n - 1))
    return TestedMean(mean, mean - margin, mean + margin, p_value)


def corrected_t_test(fold_differences: np.ndarray) -> TestedMean:
    """The corrected t-test of one difference per fold of a cross-validation."""
    return t_test(fold_differences, test_to_train=1 / (len(fold_differences) - 1))


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's adjustment. A NaN is a test not made: it stays NaN and does not count."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def share_interval(count: int, total: int) -> tuple[float, float]:
    """The Clopper-Pearson interval of a share."""
    low, high = stats.binomtest(int(count), int(total)).proportion_ci()
    return float(low), float(high)


def mean_interval(values: np.ndarray) -> tuple[float, float, float]:
    """The mean and its 95% interval, which takes two values."""
    if len(values) < 2:
        return (values[0] if len(values) else np.nan), np.nan, np.nan
    tested = t_test(values)
    return tested.mean, tested.low, tested.high


def mcnemar(only_first: int, only_second: int) -> float:
    """McNemar's exact two-sided test, from the texts that just one of two models gets right."""
    tail = stats.binom.cdf(min(only_first, only_second), only_first + only_second, 0.5)
    return min(1.0, 2 * float(tail))
