"""Shares with 95% intervals. Each function works on many columns at once.

A row's weight is its part of the whole, so all of a pile's add up to 1.
"""

from typing import NamedTuple

import numpy as np

Z = 1.96
_MOST_TRUST = 1.5
_PULL_TO_DISTRUST = 0.25  # a column's weight needs a row or two that the model got right
_UNSEEN_ROWS = 0.5  # two groups with no row of a label may still have a few
_TINY = 1e-12


class Interval(NamedTuple):
    """A `share`, and how far its interval reaches `below` and `above` it."""

    share: np.ndarray
    below: np.ndarray
    above: np.ndarray

    @property
    def low(self) -> np.ndarray:
        return (self.share - self.below).clip(0, 1)

    @property
    def high(self) -> np.ndarray:
        return (self.share + self.above).clip(0, 1)

    def widened(self, below: np.ndarray, above: np.ndarray) -> "Interval":
        """With a further, independent error (Zou and Donner's recovery of variances)."""
        return Interval(self.share, np.hypot(self.below, below), np.hypot(self.above, above))


class Noise(NamedTuple):
    """One source of error in a mean, whose variance is `factor` times the `variance` of a row."""

    variance: np.ndarray
    factor: np.ndarray


def _reach(variance: np.ndarray, slope: np.ndarray, factor: np.ndarray | float) -> np.ndarray:
    """One side of Wilson's interval, for a mean with `factor` times the `variance` of a row.

    That variance would change at the rate `slope` if the truth lay on this side.
    """
    scale = Z**2 * factor
    root = np.sqrt((scale * slope) ** 2 + 4 * (1 + scale) * scale * variance)
    return (scale * slope + root) / (2 + 2 * scale)


def wilson(share: np.ndarray, factor: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
    """The reach below and above a share of `1 / factor` rows."""
    variance, slope = share * (1 - share), 1 - 2 * share
    return _reach(variance, -slope, factor), _reach(variance, slope, factor)


def _mean_of_amounts(
    values: np.ndarray, weights: np.ndarray, most: np.ndarray | float, factor: float
) -> Interval:
    """The mean of values from 0 to `most`, which a sample can miss if few rows have any."""
    mean, one_row = weights @ values, weights @ weights
    # A row moves the mean by its weight, so an unevenly drawn one counts by its square.
    centred, unseen, moving = values - mean, (most - mean).clip(0), weights**2 / one_row
    variance, third = moving @ centred**2, moving @ (centred**2 * centred)
    upward = (third + one_row * unseen**3) / (variance + one_row * unseen**2 + _TINY)
    downward = -(third - one_row * mean**3) / (variance + one_row * mean**2 + _TINY)
    downward = np.where(mean < most / 2, -third / (variance + _TINY), downward)
    return Interval(mean, _reach(variance, downward, factor), _reach(variance, upward, factor))


def trust(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Each column's weight on the predictions that leaves the least variance; 0 if useless."""
    spread = predicted - predicted.mean(axis=0)
    slope = np.sum(truth * spread, axis=0) / (np.sum(spread**2, axis=0) + _PULL_TO_DISTRUST)
    return slope.clip(0, _MOST_TRUST)


def mean_error(
    errors: np.ndarray, weight: np.ndarray, stand_for: np.ndarray, own_noise: float
) -> tuple[Interval, Noise]:
    """What the unchecked rows add to a share, in prediction-powered inference.

    That is PPI++ (Angelopoulos, Duchi and Zrnic, 2023). `errors` is the truth less `weight` times
    the prediction, for checked rows that `stand_for` so much of the rest. `own_noise` is the sum of
    the rest's squared weights. Misses and false alarms each get a score interval, so the one that a
    sample happens to lack is still allowed for.
    """
    rest, zeros = stand_for.sum(), np.zeros(errors.shape[1])
    if rest < _TINY:
        return Interval(zeros, zeros, zeros), Noise(zeros, zeros)
    parts = stand_for / rest
    factor = parts @ parts + own_noise / rest**2
    missed = _mean_of_amounts(errors.clip(0), parts, 1.0, factor)
    added = _mean_of_amounts((-errors).clip(0), parts, weight, factor)
    opposed = Z * np.sqrt(2 * missed.share * added.share * factor)
    found = Interval(missed.share - added.share, missed.below, missed.above)
    found = found.widened(added.above, added.below).widened(opposed, opposed)
    variance = parts**2 @ (errors - found.share) ** 2 / (parts @ parts)
    return Interval(*(rest * side for side in found)), Noise(variance, zeros + rest**2 * factor)


def sampling_noise(share: np.ndarray, by_squares: np.ndarray, squares: float, rows: int) -> Noise:
    """That of a weighted share of a sample, by Taylor linearisation.

    `squares` is the sum of the rows' squared weights, and `by_squares` the share under those.
    """
    binomial = share * (1 - share)
    linearised = by_squares.clip(0, 1) * (1 - 2 * share) + share**2
    # Under a few rows' worth of a label say nothing of their weights, so Kish's size stands in.
    design = (linearised.clip(0) + squares) / (binomial + squares)
    return Noise(binomial, squares * design * rows / max(rows - 1, 1))


def at_another_share(noise: Noise, own: Noise, other: Noise) -> np.ndarray:
    """The variance of a model's errors, if a label were as common as in an `other` sample.

    Errors grow with a label's rows, and a sample may have just missed one.
    """
    unseen = noise.factor + _TINY
    return (noise.variance + unseen) * (other.variance + unseen) / (own.variance + unseen) - unseen


def variance_of_a_difference(first: Noise, second: Noise) -> np.ndarray:
    """From both groups' rows pooled, or from their own if that is larger."""
    pooled = first.variance * second.factor + second.variance * first.factor
    pooled += _UNSEEN_ROWS * first.factor * second.factor
    own = first.variance * first.factor + second.variance * second.factor
    return np.maximum(pooled, own)
