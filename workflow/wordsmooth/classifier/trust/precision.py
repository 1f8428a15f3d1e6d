"""How sure the model must be to reach a precision, and how many texts that covers."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.prediction import Cutoff
from wordsmooth.runtime.errors import InputError

_MOST_POINTS = 2000

Source = Literal["held out", "checked", "format 1"]


def check_share(value: float, name: str) -> None:
    if not 0 < value < 1:
        raise InputError(f"The {name} must be between 0 and 1, such as 0.95: {value}.")


def lower_bound(right: np.ndarray, total: np.ndarray) -> np.ndarray:
    """Wilson's one-sided bound for the share `right / total`, with a continuity correction."""
    right, square = np.maximum(right - 0.5, 0), defaults.ONE_SIDED_95**2
    spread = defaults.ONE_SIDED_95 * np.sqrt(right * (total - right) / total + square / 4)
    return (right + square / 2 - spread) / (total + square)


def _keeps(precision: float, right: np.ndarray, total: np.ndarray) -> np.ndarray:
    """Whether the share `right / total` reaches `precision`, and is unlikely to be luck."""
    tolerated = 1 - defaults.TOLERATED_ERRORS * (1 - precision)
    return (right >= precision * total) & (lower_bound(right, total) >= tolerated)


@dataclass(frozen=True)
class PrecisionCurve:
    """At each falling `acceptance`, the checked texts `accepted`, and how many were `right`.

    They were `held out` in training, or `checked` by a person from a real pile. A curve of
    `format 1` keeps the cutoffs that it was saved with, which allow for one more error.
    """

    acceptance: np.ndarray
    accepted: np.ndarray
    right: np.ndarray
    source: Source = "held out"

    def tally(self, acceptance: np.ndarray) -> np.ndarray:
        """How many of a pile's texts pass each cutoff, and then how many there are. It adds up."""
        places = np.searchsorted(-self.acceptance, -acceptance)
        return np.cumsum(np.bincount(places, minlength=len(self.acceptance) + 1))

    def cutoff(self, precision: float, pile: np.ndarray | None = None) -> Cutoff:
        """The widest cutoff that keeps `precision`, on a pile with this `tally` if one is given.

        If none does, it accepts nothing.
        """
        check_share(precision, "precision")
        familiar, strangers = 1.0, np.zeros(len(self.accepted))
        if pile is not None and self.source == "held out" and self._is_unlike(pile):
            familiar, strangers = self._strangers(pile)
        if self.source == "format 1":
            kept = self.right / (self.accepted + 1) >= precision
        else:
            kept = _keeps(precision, self.right * (1 - strangers), self.accepted)
        passing = np.flatnonzero(kept & (self.acceptance > defaults.LEAST_ACCEPTANCE))
        last = passing[-1] if len(passing) else None
        return Cutoff(
            acceptance=np.inf if last is None else float(self.acceptance[last]),
            precision=precision,
            coverage=0.0 if last is None else float(self.accepted[last] / self.accepted[-1]),
            familiar=familiar,
        )

    def growth_needed(self, precision: float) -> float:
        """About how many times as many checked rows it would take to promise `precision` at all.

        It is infinite if even the surest labels are right less often than that.
        """
        for times in (1.25, 1.5, 2, 3, 5, 10, 20, 50):
            kept = _keeps(precision, times * self.right, times * self.accepted)
            if np.any(kept & (self.acceptance > defaults.LEAST_ACCEPTANCE)):
                return times
        return np.inf

    def _is_unlike(self, pile: np.ndarray) -> bool:
        """Whether clearly fewer of the pile's texts pass some cutoff than held-out texts did."""
        if pile[-1] < defaults.FEWEST_TEXTS_TO_JUDGE or not len(self.accepted):
            return False
        ours, theirs = self.accepted[-1], pile[-1]
        # Near 0 and 1 the formula has no error, and one odd text in a small pile would count.
        both = ((self.accepted + pile[:-1]) / (ours + theirs)).clip(0.1, 0.9)
        error = np.sqrt(both * (1 - both) * (1 / ours + 1 / theirs))
        return bool(
            np.any(self.accepted / ours - pile[:-1] / theirs > defaults.EVIDENCE_OF_CHANGE * error)
        )

    def _strangers(self, pile: np.ndarray) -> tuple[float, np.ndarray]:
        """How much of the pile is like the training texts, and the others' share at each cutoff.

        Such texts pass a cutoff as often as held-out ones do. So their share is at most the
        smallest ratio of the pile's pass rate to the held-out one, and whatever else
        passes is an excess.
        """
        held = self.accepted / self.accepted[-1]
        ratio = pile[:-1] / pile[-1] / held
        errors = np.interp(
            ratio[held >= defaults.LEAST_SHARE_TO_SIZE].min(),
            defaults.FAMILIAR,
            defaults.ERRORS_PER_EXCESS,
        )
        if not errors:
            return 1.0, np.zeros(len(held))
        familiar = float(ratio[held >= defaults.LEAST_SHARE_TO_COMPARE].min())
        return familiar, (errors * (1 - familiar / np.maximum(ratio, 1e-9))).clip(0, 1)


def precision_curve(
    acceptance: np.ndarray,
    right: np.ndarray,
    weights: np.ndarray | None = None,
    source: Source = "held out",
) -> PrecisionCurve:
    """From each text's acceptance, whether its best label was right, and how much it counts."""
    weights = np.ones(len(right)) if weights is None else weights
    order = np.argsort(-acceptance, kind="stable")
    ends = np.flatnonzero(np.diff(acceptance[order], append=-1))
    ends = ends[:: -(1 + len(ends) // _MOST_POINTS)][::-1]
    accepted, good = (np.cumsum(counts[order])[ends] for counts in (weights, weights * right))
    return PrecisionCurve(acceptance[order][ends], accepted, good, source)
