"""How confident the model must be to reach a precision, and how many texts that covers."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordsmooth.errors import InputError

_MOST_POINTS = 2000


class Cutoff(NamedTuple):
    """Accept a label at this confidence or above. `coverage` is the share expected to pass."""

    confidence: float
    coverage: float


@dataclass(frozen=True)
class PrecisionCurve:
    """At each falling `confidence`, the held-out texts `accepted`, and how many were `right`."""

    confidence: np.ndarray
    accepted: np.ndarray
    right: np.ndarray

    def cutoff(self, precision: float) -> Cutoff:
        """The widest cutoff that reached `precision`. If none did, it accepts nothing."""
        if not 0 < precision < 1:
            raise InputError(f"The precision must be between 0 and 1, such as 0.95: {precision}.")
        # One imagined error keeps a short lucky run from passing for a high precision. And a label
        # less likely than not never passes: a text of an unknown class looks like that.
        passing = (self.right / (self.accepted + 1) >= precision) & (self.confidence > 0.5)
        if not passing.any():
            return Cutoff(np.inf, 0.0)
        last = np.flatnonzero(passing)[-1]
        return Cutoff(float(self.confidence[last]), float(self.accepted[last] / self.accepted[-1]))


def precision_curve(confidence: np.ndarray, right: np.ndarray) -> PrecisionCurve:
    """From each held-out text's confidence, and whether its best label was right."""
    order = np.argsort(-confidence, kind="stable")
    ends = np.flatnonzero(np.diff(confidence[order], append=-1))
    ends = ends[:: -(1 + len(ends) // _MOST_POINTS)][::-1]
    return PrecisionCurve(confidence[order][ends], ends + 1, np.cumsum(right[order])[ends])
