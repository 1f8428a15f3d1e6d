"""Shares with 95% intervals. Each function works on many columns at once."""

from typing import NamedTuple

import numpy as np

_Z = 1.96
# A few checked rows can miss all of a model's rare errors, so the variance allows for this many.
_UNSEEN_ERRORS = 1.0
_MOST_TRUST = 1.5
# Probabilities are never quite calibrated. On validation splits, 95% intervals also need
# a factor on the variance, and the standard error of an adjustment as a share of its size.
_MISCALIBRATION, _DOUBT = 1.25, 0.25


class Interval(NamedTuple):
    share: np.ndarray
    low: np.ndarray
    high: np.ndarray


def _score_interval(
    share: np.ndarray, variance: np.ndarray, skew: np.ndarray, factor: np.ndarray | float
) -> Interval:
    """Wilson's interval, for a mean whose variance is `factor` times the `variance` of a row.

    The latter would change with the true share, at the rate `skew`.
    """
    reach = _Z**2 * factor
    half = np.sqrt((reach * skew) ** 2 + 4 * (1 + reach) * reach * variance)
    low, high = (share + (reach * skew + side * half) / (2 + 2 * reach) for side in (-1, 1))
    inside = share.clip(0, 1)
    # An estimate outside 0 to 1 is known to be off, so the far end moves with it.
    return Interval(
        inside,
        (low + np.minimum(inside - share, 0)).clip(0, 1),
        (high + np.maximum(inside - share, 0)).clip(0, 1),
    )


def trust(truth: np.ndarray, predicted: np.ndarray) -> float:
    """The weight on predictions that leaves the least variance; 0 for useless ones.

    All columns share it, so that shares which should add up still do.
    """
    spread = predicted - predicted.mean(axis=0)
    return float(np.clip(np.sum(truth * spread) / (np.sum(spread**2) + 1e-9), 0, _MOST_TRUST))


def powered_shares(
    truth: np.ndarray,
    predicted: np.ndarray,
    pile: np.ndarray,
    size: int,
    copies: np.ndarray,
    chances: np.ndarray,
) -> Interval:
    """Prediction-powered inference (PPI++; Angelopoulos, Duchi and Zrnic, 2023).

    `truth` and `predicted` are for distinct checked texts, which are on `copies` of the pile's
    `size` rows and had these `chances` of being drawn. Their errors are known for those rows, and
    stand for the errors of the rest. `pile` has the predictions for all rows, or for a sample.
    """
    errors, rest = truth - predicted, size - copies.sum()
    stand_for = copies * (1 / chances - 1) + 1e-9
    stand_for /= stand_for.sum()
    of_the_rest, evidence = stand_for @ errors, 1 / np.sum(stand_for**2)
    share = pile.mean(axis=0, dtype=float) + (copies @ errors + rest * of_the_rest) / size
    # Each error moves the mean by its weight, so an unevenly drawn row counts by its square.
    errors, moving = errors - of_the_rest, stand_for**2 * evidence
    variance = (evidence * moving @ errors**2 + _UNSEEN_ERRORS) / max(evidence - 1, 1)
    skew = moving @ errors**3 / variance
    by_pile = pile.var(axis=0, dtype=float) * (1 / len(pile) - 1 / size)
    factor = (rest**2 / evidence + rest) / size**2
    return _score_interval(share, variance, skew, factor + by_pile / variance)


def adjusted_shares(
    posteriors: np.ndarray, unadjusted: np.ndarray, size: int, positives: np.ndarray, checked: int
) -> Interval:
    """The mean of `posteriors` that were adjusted to a pile, for its `size` rows or a sample.

    The less they tell a column's rows from the others, the more a chance error is magnified: in the
    pile, and in the `checked` rows that calibrated them, of which `positives` were in the column.
    `unadjusted` is each column's mean before.
    """
    share = posteriors.mean(axis=0, dtype=float)
    ones = share.clip(1e-6, 1 - 1e-6)
    second, third = (np.mean(posteriors**power, axis=0, dtype=float) for power in (2, 3))
    means = second / ones, (ones - second) / (1 - ones)
    spreads = third / ones - means[0] ** 2, (second - third) / (1 - ones) - means[1] ** 2
    yes, no = (
        part * spread.clip(0) for part, spread in zip((ones, 1 - ones), spreads, strict=True)
    )
    by_chance = (yes + no) / len(posteriors)
    by_training = ones * yes / (positives + 0.5) + (1 - ones) * no / (checked - positives + 0.5)
    variance = (by_chance + by_training) / np.maximum(means[0] - means[1], 0.01) ** 2
    factor = _MISCALIBRATION * variance / (ones * (1 - ones)) + 1 / len(posteriors) - 1 / size
    share, *ends = _score_interval(share, ones * (1 - ones), 1 - 2 * ones, factor)
    below, above = (np.hypot(end - share, _Z * _DOUBT * (share - unadjusted)) for end in ends)
    # A handful of texts shows no spread, but each is still a draw at its own probability.
    least = _Z * np.sqrt((ones - second).clip(0) / len(posteriors))
    below, above = np.maximum(below, least), np.maximum(above, least)
    return Interval(share, (share - below).clip(0), (share + above).clip(max=1))
