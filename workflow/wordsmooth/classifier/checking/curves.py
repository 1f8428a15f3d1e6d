"""Precision against the acceptance score, from held-out rows or from checked ones."""

from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.special import betaincinv

from wordsmooth.classifier.checking.thresholds import supported_precision
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.model.thresholds import (
    ParentCurves,
    PrecisionCurve,
    Thresholds,
    parent_tally,
)

# A model keeps at most so many cutoffs for its labels, and a grid of this size for its parents.
_MOST_POINTS = 2000
_LABEL_CUTOFFS, _PARENT_CUTOFFS = 100, 400
# The chance, over random samples, that one cutoff passes a bound that it should fail. Many cutoffs
# are tried, so it is under the one sample in ten that may miss.
RISK = 0.05


def precision_curve(
    acceptance: np.ndarray, right: np.ndarray, weights: np.ndarray | None = None
) -> PrecisionCurve:
    """From each text's acceptance, whether its best label was right, and how much it counts."""
    weights = np.ones(len(right)) if weights is None else weights
    order = np.argsort(-acceptance, kind="stable")
    ends = np.flatnonzero(np.diff(acceptance[order], append=-1))
    ends = ends[:: -(1 + len(ends) // _MOST_POINTS)][::-1]
    accepted, good = (np.cumsum(counts[order])[ends] for counts in (weights, weights * right))
    return PrecisionCurve(acceptance[order][ends], accepted, good)


def checked_curve(
    acceptance: np.ndarray, right: np.ndarray, weights: np.ndarray, heaviest: float
) -> PrecisionCurve:
    """A curve that assures the precision that an exact binomial bound supports.

    Clopper and Pearson's bound is a quantile of the beta distribution of the rows and one more
    error. Under `weights` the rows count by their effective number (Korn and Graubard), and that
    error weighs as the `heaviest` row that the sample could have missed.
    """
    curve = precision_curve(acceptance, right, weights)
    total, squares = curve.accepted + heaviest, precision_curve(acceptance, right, weights**2)
    rows = total / (squares.accepted + heaviest**2)  # effective ones, to a unit of weight
    bound = np.nan_to_num(betaincinv(curve.right * rows, (total - curve.right) * rows, RISK))
    assured = supported_precision(curve.right / curve.accepted, bound)
    return replace(curve, source="checked", assured=assured)


def held_out_thresholds(
    prediction: Prediction,
    truth: sparse.csr_array,
    counts: np.ndarray,
    out_of_scope: Prediction | None = None,
) -> Thresholds:
    """`out_of_scope` is what the same texts would get if the model lacked their own classes."""
    found, task = prediction.candidates, prediction.task
    labels = precision_curve(found.acceptance, found.among(truth), counts[found.texts])
    passing = labels.tally(out_of_scope.candidates.acceptance if out_of_scope else np.zeros(0))
    return Thresholds(
        replace(labels, out_of_scope=passing[:-1] / max(passing[-1], 1)),
        parent_curves(prediction, task.parent_marks(truth), counts) if task.parents else None,
    )


def parent_curves(
    prediction: Prediction, truth: sparse.csr_array, counts: np.ndarray
) -> ParentCurves:
    """`truth` marks the texts' parents."""

    def steps(values: np.ndarray, count: int) -> np.ndarray:
        return np.unique(np.sort(values)[:: 1 + len(values) // count])

    judged = prediction.upper.judged
    alone = prediction.upper.candidates.take(judged)
    label_cutoffs = np.append(steps(prediction.rival_labels[judged], _LABEL_CUTOFFS), np.inf)
    cutoffs = steps(alone.acceptance, _PARENT_CUTOFFS)[::-1]
    accepted, right = (
        parent_tally(label_cutoffs, cutoffs, prediction, weights)[:, :-1]
        for weights in (counts[alone.texts], counts[alone.texts] * alone.among(truth))
    )
    return ParentCurves(label_cutoffs, cutoffs, accepted, right)
