"""Significance tests and 95% intervals."""

from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, betaincinv, stdtr, stdtrit


class TestedMean(NamedTuple):
    """A mean, its 95% interval, and the two-sided p-value against zero."""

    mean: float
    low: float
    high: float
    p_value: float


def t_test(*samples: np.ndarray, test_to_train: float = 0.0) -> TestedMean:
    """The t-test of a mean, from one sample of values for each seed.

    `test_to_train` adds Nadeau and Bengio's term for shared training rows, which more seeds do not
    shrink. The variance between the seeds' means adds to that within them.
    """
    count, means = sum(map(len, samples)), np.array([np.mean(sample) for sample in samples])
    within = sum(np.sum((sample - np.mean(sample)) ** 2) for sample in samples)
    freedom = count - len(samples)
    variance = (1 / count + test_to_train) * within / freedom if freedom else np.nan
    return with_seeds(means, variance, freedom)


def with_seeds(means: np.ndarray, variance: float, freedom: float = np.inf) -> TestedMean:
    """Test the mean of one value per seed, whose `variance` within the seeds is known."""
    mean, between = float(np.mean(means)), 0.0
    if len(means) > 1:
        between = float(np.var(means, ddof=1)) / len(means)
    total = variance + between
    if total == 0:
        return TestedMean(mean, mean, mean, float(mean == 0))
    if between and not np.isnan(total):  # Satterthwaite's degrees of freedom
        freedom = total**2 / (variance**2 / freedom + between**2 / (len(means) - 1))
    margin = float(stdtrit(freedom, 0.975) * np.sqrt(total))
    p_value = float(2 * stdtr(freedom, -abs(mean) / np.sqrt(total)))
    return TestedMean(mean, mean - margin, mean + margin, p_value)


def corrected_t_test(*fold_differences: np.ndarray) -> TestedMean:
    """The corrected t-test of one difference per fold, for each seed's cross-validation."""
    return t_test(*fold_differences, test_to_train=1 / (len(fold_differences[0]) - 1))


def shared_folds_t_test(differences: np.ndarray) -> TestedMean:
    """The corrected t-test for independent repeats on the same folds: shape (repeats, folds)."""
    folds = differences.shape[1]
    variance = (1 / folds + 1 / (folds - 1)) * float(np.var(differences.mean(axis=0), ddof=1))
    return with_seeds(differences.mean(axis=1), variance, folds - 1)


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's adjustment. A NaN is a test not made: it stays NaN and does not count."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def benjamini_hochberg(p_values: np.ndarray) -> np.ndarray:
    """Adjusted so that, of those under a level, that share is false. A NaN is as for `holm`."""
    order = np.argsort(p_values)[: np.count_nonzero(~np.isnan(p_values))][::-1]
    adjusted, ranks = np.full(len(p_values), np.nan), np.arange(len(order), 0, -1)
    adjusted[order] = np.minimum.accumulate(p_values[order] * len(order) / ranks)
    return adjusted


def share_interval(count: float, total: float) -> tuple[float, float]:
    """The Clopper-Pearson interval of a share."""
    low = betaincinv(count, total - count + 1, 0.025) if count > 0 else 0
    high = betaincinv(count + 1, total - count, 0.975) if count < total else 1
    return float(low), float(high)


def mcnemar(only_first: int, only_second: int) -> float:
    """McNemar's exact two-sided test, from the texts that just one of two models gets right."""
    tail = bdtr(min(only_first, only_second), only_first + only_second, 0.5)
    return min(1.0, 2 * float(tail))
