"""How sure the model must be to reach a precision, and how many texts that covers."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.prediction import Cutoff
from wordsmooth.runtime.errors import InputError

_MOST_POINTS = 2000
_NEWTON_STEPS, _DRAWS = 30, 400

Source = Literal["held out", "checked", "format 1"]


def check_share(value: float, name: str) -> None:
    if not 0 < value < 1:
        raise InputError(f"The {name} must be between 0 and 1, such as 0.95: {value}.")


def lower_bound(right: np.ndarray, total: np.ndarray) -> np.ndarray:
    """Wilson's one-sided bound for the share `right / total`, with a continuity correction."""
    right, square = np.maximum(right - 0.5, 0), defaults.ONE_SIDED_95**2
    spread = defaults.ONE_SIDED_95 * np.sqrt(right * (total - right) / total + square / 4)
    return (right + square / 2 - spread) / (total + square)


def _within(estimate: np.ndarray, bound: np.ndarray) -> np.ndarray:
    """The precision that an estimate supports, if the bound may allow a few more errors."""
    return np.minimum(estimate, 1 - (1 - bound) / defaults.TOLERATED_ERRORS)


@dataclass(frozen=True)
class PrecisionCurve:
    """At each falling `acceptance`, the texts `accepted`, and how many were `right`.

    They were `held out` in training, or `checked` by a person from a real pile, or kept by a model
    of `format 1`. Only the first kind is adjusted to a pile.

    `assured` is the precision that each cutoff can promise, if a bound on those counts is not to
    say it. `strangers` is the share of the texts of unknown classes that pass, if that is known.
    """

    acceptance: np.ndarray
    accepted: np.ndarray
    right: np.ndarray
    source: Source = "held out"
    assured: np.ndarray | None = None
    strangers: np.ndarray | None = None

    def tally(self, acceptance: np.ndarray) -> np.ndarray:
        """How many of a pile's texts pass each cutoff, and then how many there are. It adds up."""
        places = np.searchsorted(-self.acceptance, -acceptance)
        return np.cumsum(np.bincount(places, minlength=len(self.acceptance) + 1))

    def cutoff(self, precision: float, pile: np.ndarray | None = None, doubt: float = 0) -> Cutoff:
        """The widest cutoff that keeps `precision`, on a pile with this `tally` if one is given.

        `doubt` runs from 0 to 1, for a pile too small to show what it holds. If no cutoff keeps the
        precision, it accepts nothing.
        """
        check_share(precision, "precision")
        familiar, kept = 1.0, self._keeps(precision)
        usual = self.accepted[kept].max(initial=0)
        if pile is not None and self.source == "held out" and self._is_unlike(pile):
            familiar, wrong = self._shift(pile)
            kept = self._keeps(precision, wrong)
        if doubt and self.strangers is not None and kept.any():
            kept &= self.accepted <= usual * (1 - doubt * (1 - defaults.KEPT_IN_DOUBT))
            if self.accepted.max(initial=0) < defaults.FEW_HELD_OUT:
                assumed = 1 - min(2 * doubt, 1) * (1 - defaults.FAMILIAR_IN_DOUBT)  # to 88 texts
                errors = 1 - self.right[-1] / self.accepted[-1]
                rates = self.strangers + defaults.UNNOTICED_STRANGERS * errors / self.accepted[-1]
                kept &= self._keeps(precision, self._share_of(rates, assumed))
        if not kept.any():
            return Cutoff(0, np.inf, precision, coverage=0, familiar=familiar, doubt=doubt)
        last = np.flatnonzero(kept)[-1]
        coverage = float(self.accepted[last] / self.accepted[-1])
        return Cutoff(0, float(self.acceptance[last]), precision, coverage, familiar, doubt)

    def unfamiliar_share(self, pile: np.ndarray) -> float:
        """How much of a pile looks unlike this curve's texts; 0 unless that is clear."""
        return 1 - self._shift(pile)[0] if self._is_unlike(pile) else 0.0

    def growth_needed(self, precision: float) -> float:
        """About how many times as many checked rows it would take to promise `precision` at all.

        It is infinite if even the surest labels are right less often than that.
        """
        for times in (1.25, 1.5, 2, 3, 5, 10, 20, 50):
            more = PrecisionCurve(self.acceptance, times * self.accepted, times * self.right)
            if more._keeps(precision).any():
                return times
        return np.inf

    def _keeps(self, precision: float, wrong: np.ndarray | float = 0) -> np.ndarray:
        """Which cutoffs reach it, if a further share of what they accept is `wrong`."""
        assured, right = self.assured, self.right * (1 - wrong)
        if assured is None:
            assured = _within(right / self.accepted, lower_bound(right, self.accepted))
        return (assured >= precision) & (self.acceptance > defaults.LEAST_ACCEPTANCE)

    def _share_of(self, strangers: np.ndarray, familiar: float) -> np.ndarray:
        """Their share of what passes, if they pass at these rates and are the rest of a pile."""
        passing = (1 - familiar) * strangers
        return passing / np.maximum(familiar * self.accepted / self.accepted[-1] + passing, 1e-12)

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

    def _shift(self, pile: np.ndarray) -> tuple[float, np.ndarray]:
        """How much of the pile is like the training texts, and the wrong share at each cutoff.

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
        wrong = (errors * (1 - familiar / np.maximum(ratio, 1e-9))).clip(0, 1)
        if self.strangers is not None:  # some pass even where there is no excess to see
            unnoticed = defaults.UNNOTICED_STRANGERS / self.accepted[-1]
            rates = np.minimum(defaults.STRANGER_SUCCESS * self.strangers, held) + unnoticed
            wrong = np.maximum(wrong, self._share_of(rates, familiar))
        return familiar, wrong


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


def smooth_curve(acceptance: np.ndarray, right: np.ndarray, weights: np.ndarray) -> PrecisionCurve:
    """A curve from a few checked labels, which stand for `weights` rows of their pile.

    A Bayesian logistic regression of being right on the log-odds of the acceptance score lets every
    row speak for every cutoff. It is averaged over the pile above each cutoff, and a low quantile
    of that is assured, unless the rows themselves fall clearly short.
    """
    weights = weights / max(weights.mean(), 1e-12) if len(weights) else weights
    curve, scores = precision_curve(acceptance, right, weights, "checked"), acceptance.astype(float)
    odds = scores.clip(*defaults.CURVE_RANGE)
    features = np.column_stack([np.ones(len(odds)), np.log(odds / (1 - odds))])
    order = np.argsort(-scores, kind="stable")
    ends = np.searchsorted(-scores[order], -curve.acceptance, side="right") - 1
    ranked, counts = features[order], weights[order]
    # A draw at a time, since all at once would take gigabytes for a large sheet.
    sums = [(_sigmoid(ranked @ d) * counts).cumsum()[ends] for d in _posterior(features, right)]
    means = np.array(sums) / curve.accepted
    likely = scores > defaults.LEAST_ACCEPTANCE
    excess = np.sum((scores - right)[likely]) / max(likely.sum(), 1)
    low = np.interp(excess, defaults.OVERCONFIDENCE, defaults.CURVE_QUANTILES)
    assured = _within(np.quantile(means, low, axis=0), curve.right / curve.accepted)
    return replace(curve, assured=assured * (ends + 1 >= defaults.FEWEST_CHECKED))


def _sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2


def _posterior(features: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Draws of the intercept and slope, by Laplace's approximation. Shape (draws, 2)."""
    values = prior = np.array([0.0, 1.0])
    pull = np.diag(np.power(defaults.CURVE_PRIOR, -2))
    for _ in range(_NEWTON_STEPS):
        chance = _sigmoid(features @ values)
        curvature = (features.T * chance * (1 - chance)) @ features + pull
        step = np.linalg.solve(curvature, features.T @ (right - chance) - pull @ (values - prior))
        values = values + step / max(1, np.abs(step).max())
    noise = np.random.default_rng(0).normal(size=(_DRAWS, 2))
    return values + noise @ np.linalg.cholesky(np.linalg.inv(curvature)).T
