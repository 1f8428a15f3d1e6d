"""How often something holds of checked rows, each weighted by the rows that it stands for."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from wordsmooth.classifier.checking.sample import CheckedSample
from wordsmooth.stats.shares import Z
from wordsmooth.stats.significance import share_interval
from wordsmooth.text.phrases import percent_range

Rows = np.ndarray | slice
_ALL = slice(None)


class Share(NamedTuple):
    """With its 95% interval. It is NaN if there were no rows."""

    share: float
    low: float
    high: float

    def __str__(self) -> str:
        if np.isnan(self.share):
            return "not measured, for want of texts"
        return f"{self.share:.1%} (95% interval {percent_range(self.low, self.high, 1)})"


@dataclass(frozen=True)
class Scoring:
    """For each checked row: its `weights`, and the part of their square that is down to chance.

    A text that was sure to be drawn adds no `noise`. A `skipped` row could be right or wrong.
    """

    weights: np.ndarray
    noise: np.ndarray
    skipped: np.ndarray

    @classmethod
    def of(cls, checked: CheckedSample) -> Self:
        """The blank rows of an ordinary file were never meant to be a sample."""
        drawn, (rows, copies) = checked.origins.piles > 0, checked.standing
        weights = rows * (drawn | ~checked.skipped)
        return cls(weights, weights * (weights - copies * drawn).clip(1e-9), checked.skipped)

    def mean(self, values: np.ndarray, rows: Rows = _ALL) -> float:
        """Over those of the checked `rows` that were filled in. `values` is for all of them."""
        return float(np.average(values[rows], weights=(self.weights * ~self.skipped)[rows]))

    def share(self, right: np.ndarray, rows: Rows = _ALL) -> Share:
        """`right` has an entry for each of `rows`. The interval is Korn and Graubard's."""
        weights, filled = self.weights[rows], ~self.skipped[rows]
        if not (total := weights @ filled):
            return Share(np.nan, np.nan, np.nan)
        share, effective = (
            weights @ (right * filled) / total,
            total**2 / (self.noise[rows] @ filled),
        )
        low, high = share_interval(share * effective, effective)
        known = total / weights.sum()
        return Share(float(share), low * known, 1 - (1 - high) * known)

    def difference(self, first: np.ndarray, second: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """How much more often the `first` is right on these rows, and the ends of its interval.

        Half a row is added to each kind of outcome (Agresti and Min), so agreement proves little.
        """
        effective = self.weights[rows].sum() ** 2 / self.noise[rows].sum()
        wins, losses = (self.mean(a & ~b, rows) for a, b in [(first, second), (second, first)])
        up, down = ((share * effective + 0.5) / (effective + 2) for share in (wins, losses))
        margin = Z * np.sqrt((up + down - (up - down) ** 2) / (effective + 2))
        return np.array([wins - losses, up - down - margin, up - down + margin]).clip(-1, 1)
