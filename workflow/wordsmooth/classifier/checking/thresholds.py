"""How sure a model must be to reach a precision. It is the one way to a `Cutoff` for one."""

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.checking import shift
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Cutoff, Prediction
from wordsmooth.classifier.model.thresholds import PrecisionCurve, Thresholds
from wordsmooth.runtime.errors import InputError


def check_share(value: float, name: str) -> None:
    if not 0 < value < 1:
        raise InputError(f"The {name} must be between 0 and 1, such as 0.95: {value}.")


def cutoff_for(model: Model, precision: float, pile: Prediction | None = None) -> Cutoff:
    """The cutoff that keeps `precision`: on this pile, or on texts like the training ones."""
    tally = None if pile is None else model.thresholds.tally(pile)
    return tallied_cutoff(model.thresholds, precision, tally)


def expected_coverage(model: Model, precision: float) -> float:
    """The share of texts like the training ones that get a label at this precision.

    With several labels, it is the share of its labels that the model keeps.
    """
    memory, shares = model.memory, model.memory.rows / model.rows
    passing = memory.probabilities.max(axis=1) >= precision
    passing &= ~np.isin(memory.keys[memory.frequent], memory.refuted)
    return float(shares @ passing + (1 - shares.sum()) * cutoff_for(model, precision).coverage)


def tallied_cutoff(thresholds: Thresholds, precision: float, tally: np.ndarray | None) -> Cutoff:
    """The cutoffs of the labels and of any parents, for a pile with this tally."""
    labels, parents = thresholds.labels, thresholds.parents
    end = len(labels.acceptance) + 1
    caution = 0 if tally is None or labels.out_of_scope is None else shift.caution(tally[end - 1])
    cutoff = widest_cutoff(labels, precision, None if tally is None else tally[:end], caution)
    if not parents:
        return cutoff
    # The parents of the texts that get no label must keep the same precision by themselves.
    row = np.searchsorted(parents.label_cutoffs, cutoff.acceptance, side="right") - 1
    if row < 0:
        return cutoff._replace(parent_acceptance=np.inf)
    used = np.flatnonzero(np.diff(parents.accepted[row], prepend=0))
    counts = parents.accepted[row, used], parents.right[row, used]
    passing = None if labels.out_of_scope is None else np.zeros(len(used))
    curve = PrecisionCurve(parents.acceptance[used], *counts, labels.source, out_of_scope=passing)
    if tally is not None:
        tally = tally[end:].reshape(len(parents.label_cutoffs), -1)[row, [*used, -1]]
    alone = widest_cutoff(curve, precision, tally, caution)
    return cutoff._replace(parent_acceptance=alone.acceptance)


def widest_cutoff(
    curve: PrecisionCurve, precision: float, tally: np.ndarray | None = None, caution: float = 0
) -> Cutoff:
    """The lowest cutoff that keeps `precision`, or else one that accepts nothing."""
    check_share(precision, "precision")
    kept, shifted = _keeps(curve, precision), False
    usual = curve.accepted[kept].max(initial=0)
    if tally is not None and curve.source == "held out" and shift.is_clear(curve, tally):
        wrong = shift.further_errors(curve, tally)
        kept, shifted = _keeps(curve, precision, wrong), bool(wrong.any())
    if caution and kept.any():
        kept &= curve.accepted <= usual * shift.cautious_coverage(caution)
        kept &= _keeps(curve, precision, shift.feared_errors(curve, caution))
    if not kept.any():
        return Cutoff(0, np.inf, precision, 0, shifted, caution)
    last = np.flatnonzero(kept)[-1]
    coverage = float(curve.accepted[last] / curve.accepted[-1])
    return Cutoff(0, float(curve.acceptance[last]), precision, coverage, shifted, caution)


def growth_needed(curve: PrecisionCurve, precision: float) -> float:
    """About how many times as many rows it would take to promise `precision` at all.

    It is infinite if even the surest labels are right less often than that.
    """
    for times in (1.25, 1.5, 2, 3, 5, 10, 20, 50):
        more = PrecisionCurve(curve.acceptance, times * curve.accepted, times * curve.right)
        if _keeps(more, precision).any():
            return times
    return np.inf


# A confidence bound may allow this many times the errors asked for, and fall short by at most this
# much: 88% where 90% is asked, and 94% for 95%.
TOLERATED_ERRORS, TOLERATED_SHORTFALL = 1.2, 0.02


def supported_precision(estimate: np.ndarray, bound: np.ndarray) -> np.ndarray:
    """The precision that an estimate supports, if its lower bound may allow a few more errors."""
    return np.minimum.reduce(
        [
            estimate,
            1 - (1 - bound) / TOLERATED_ERRORS,
            bound + TOLERATED_SHORTFALL,
        ]
    )


def lower_bound(right: np.ndarray, total: np.ndarray) -> np.ndarray:
    """Wilson's one-sided bound for the share `right / total`, with a continuity correction.

    It is close to the exact bound, and quick enough to work out afresh for a call with one text.
    """
    right, square = np.maximum(right - 0.5, 0), defaults.ONE_SIDED_95**2
    spread = defaults.ONE_SIDED_95 * np.sqrt(right * (total - right) / total + square / 4)
    return (right + square / 2 - spread) / (total + square)


def _keeps(curve: PrecisionCurve, precision: float, wrong: np.ndarray | float = 0) -> np.ndarray:
    """Which cutoffs reach it, if a further share of what they accept is `wrong`."""
    assured, right = curve.assured, curve.right * (1 - wrong)
    if assured is None:
        assured = supported_precision(right / curve.accepted, lower_bound(right, curve.accepted))
    return (assured >= precision) & (curve.acceptance > defaults.LEAST_ACCEPTANCE)
