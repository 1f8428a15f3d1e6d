"""What a precision accepts, on each level of a model. It is the one way to a `Cutoff`."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wordsmooth.classifier.model.prediction import Cutoff, Prediction
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.classifier.trust.precision import PrecisionCurve, Source, precision_curve

_LABEL_CUTOFFS, _PARENT_CUTOFFS = 100, 400


@dataclass(frozen=True)
class ParentCurves:
    """How sure a parent must be to stand alone, where its label was too unsure.

    Those texts are the hard ones, and which they are depends on the labels' cutoff. So
    `accepted` and `right` have a row for each of the rising `label_cutoffs`, and a column for
    each falling `acceptance` of the parent.
    """

    label_cutoffs: np.ndarray
    acceptance: np.ndarray
    accepted: np.ndarray
    right: np.ndarray

    def tally(self, by_label: np.ndarray, acceptance: np.ndarray) -> np.ndarray:
        """As `PrecisionCurve.tally`, for the texts under each label cutoff."""
        return _passing(self.label_cutoffs, self.acceptance, by_label, acceptance, None)

    def cutoff(
        self, precision: float, label_cutoff: float, source: Source, pile: np.ndarray | None
    ) -> float:
        """The acceptance at which the parents of the texts with no label keep `precision`."""
        row = np.searchsorted(self.label_cutoffs, label_cutoff, side="right") - 1
        if row < 0:
            return np.inf
        used = np.flatnonzero(np.diff(self.accepted[row], prepend=0))
        curve = PrecisionCurve(
            self.acceptance[used], self.accepted[row, used], self.right[row, used], source
        )
        return curve.cutoff(precision, None if pile is None else pile[row, [*used, -1]]).acceptance


def _passing(
    label_cutoffs: np.ndarray,
    cutoffs: np.ndarray,
    by_label: np.ndarray,
    acceptance: np.ndarray,
    weights: np.ndarray | None,
) -> np.ndarray:
    shape = len(label_cutoffs), len(cutoffs) + 1
    rows = np.searchsorted(label_cutoffs, by_label, side="right")
    cells = rows * shape[1] + np.searchsorted(-cutoffs, -acceptance)
    return np.bincount(cells, weights, np.prod(shape)).reshape(shape).cumsum(0).cumsum(1)


def parent_curves(
    by_label: np.ndarray, acceptance: np.ndarray, right: np.ndarray, weights: np.ndarray
) -> ParentCurves:
    """For each claim of a parent: its label's acceptance, its own, and whether it was right."""

    def steps(values: np.ndarray, count: int) -> np.ndarray:
        return np.unique(np.sort(values)[:: 1 + len(values) // count])

    label_cutoffs = np.append(steps(by_label, _LABEL_CUTOFFS), np.inf)
    cutoffs = steps(acceptance, _PARENT_CUTOFFS)[::-1]
    accepted, good = (
        _passing(label_cutoffs, cutoffs, by_label, acceptance, counts)[:, :-1]
        for counts in (weights, weights * right)
    )
    return ParentCurves(label_cutoffs, cutoffs, accepted, good)


@dataclass(frozen=True)
class Thresholds:
    labels: PrecisionCurve
    parents: ParentCurves | None = None

    def tally(self, prediction: Prediction) -> np.ndarray:
        """All that `cutoff` needs to know of a pile. Those of its batches add up."""
        tally = self.labels.tally(prediction.candidates.acceptance[prediction.judged])
        if not self.parents:
            return tally
        upper, rivals = prediction.upper, prediction.rival_labels
        alone = self.parents.tally(rivals[upper.judged], upper.candidates.acceptance[upper.judged])
        return np.append(tally, alone)

    def cutoff(self, precision: float, pile: np.ndarray | None = None) -> Cutoff:
        """On a pile with this tally, or else on texts like those that were checked."""
        end = len(self.labels.acceptance) + 1
        cutoff = self.labels.cutoff(precision, None if pile is None else pile[:end])
        if not (parents := self.parents):
            return cutoff
        upper = None if pile is None else pile[end:].reshape(len(parents.label_cutoffs), -1)
        alone = parents.cutoff(precision, cutoff.acceptance, self.labels.source, upper)
        return cutoff._replace(parent_acceptance=alone)


def learn_thresholds(
    prediction: Prediction,
    task: Task,
    truth: sparse.csr_array,
    weights: np.ndarray,
    source: Source,
) -> Thresholds:
    """From texts that the model has not learned: their marks in `task`, and their weights."""
    candidates = prediction.candidates.take(~prediction.duplicate[prediction.candidates.texts])
    acceptance = candidates.acceptance * prediction.known[candidates.texts]
    labels = precision_curve(acceptance, candidates.among(truth), weights[candidates.texts], source)
    if not task.parents:
        return Thresholds(labels)
    upper = prediction.upper
    alone, rivals = upper.candidates.take(upper.judged), prediction.rival_labels[upper.judged]
    right = alone.among(task.parent_marks(truth))
    return Thresholds(labels, parent_curves(rivals, alone.acceptance, right, weights[alone.texts]))
