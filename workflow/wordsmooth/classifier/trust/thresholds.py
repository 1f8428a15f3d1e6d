"""What a precision accepts, on each level of a model. It is the one way to a `Cutoff`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.prediction import Cutoff, Prediction
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.classifier.trust.precision import (
    PrecisionCurve,
    precision_curve,
    smooth_curve,
)

if TYPE_CHECKING:
    from scipy import sparse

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

    def cutoff(self, labels: PrecisionCurve, of_labels: Cutoff, pile: np.ndarray | None) -> float:
        """The score at which the parents of the texts with no label keep the same precision."""
        row = np.searchsorted(self.label_cutoffs, of_labels.acceptance, side="right") - 1
        if row < 0:
            return np.inf
        used = np.flatnonzero(np.diff(self.accepted[row], prepend=0))
        counts = self.accepted[row, used], self.right[row, used]
        strangers = None if labels.strangers is None else np.zeros(len(used))
        curve = PrecisionCurve(self.acceptance[used], *counts, labels.source, strangers=strangers)
        tally = None if pile is None else pile[row, [*used, -1]]
        return curve.cutoff(of_labels.precision, tally, of_labels.doubt).acceptance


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

    def unfamiliar_share(self, pile: np.ndarray, unknown: int, texts: int) -> float:
        """From the tally of so many `texts`, of which some had nothing known."""
        of_the_known = self.labels.unfamiliar_share(pile[: len(self.labels.acceptance) + 1])
        return float(unknown + (texts - unknown) * of_the_known) / max(texts, 1)

    def cutoff(self, precision: float, pile: np.ndarray | None = None) -> Cutoff:
        """On a pile with this tally, or else on texts like those that were checked."""
        end, doubt = len(self.labels.acceptance) + 1, 0.0
        if pile is not None and self.labels.strangers is not None:
            doubt = max(0, 1 - int(pile[end - 1]) / defaults.TEXTS_TO_TRUST) ** 2
        cutoff = self.labels.cutoff(precision, None if pile is None else pile[:end], doubt)
        if not (parents := self.parents):
            return cutoff
        upper = None if pile is None else pile[end:].reshape(len(parents.label_cutoffs), -1)
        return cutoff._replace(parent_acceptance=parents.cutoff(self.labels, cutoff, upper))


def held_out_thresholds(
    prediction: Prediction,
    truth: sparse.csr_array,
    counts: np.ndarray,
    strangers: Prediction | None = None,
) -> Thresholds:
    """`strangers` is what the same texts would get if the model lacked their own classes."""
    found = prediction.candidates
    labels = precision_curve(found.acceptance, found.among(truth), counts[found.texts])
    passing = labels.tally(strangers.candidates.acceptance if strangers else np.zeros(0))
    labels = replace(labels, strangers=passing[:-1] / max(passing[-1], 1))
    return _with_parents(labels, prediction, prediction.task, truth, counts)


def checked_thresholds(
    prediction: Prediction, task: Task, truth: sparse.csr_array, weights: np.ndarray
) -> Thresholds:
    """From checked texts, with their marks in `task` and the rows that each stands for."""
    found = prediction.candidates
    acceptance = found.acceptance * prediction.known[found.texts]
    labels = smooth_curve(acceptance, found.among(truth), weights[found.texts])
    evidence = weights * weights.sum() / max(weights @ weights, 1e-12)  # as so many equal rows
    return _with_parents(labels, prediction, task, truth, evidence)


def _with_parents(
    labels: PrecisionCurve,
    prediction: Prediction,
    task: Task,
    truth: sparse.csr_array,
    counts: np.ndarray,
) -> Thresholds:
    if not task.parents:
        return Thresholds(labels)
    upper = prediction.upper
    alone, rivals = upper.candidates.take(upper.judged), prediction.rival_labels[upper.judged]
    right = alone.among(task.parent_marks(truth))
    return Thresholds(labels, parent_curves(rivals, alone.acceptance, right, counts[alone.texts]))
