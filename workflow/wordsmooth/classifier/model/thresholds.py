"""What a model keeps of how often its labels were right. `checking` finds the cutoffs in it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.prediction import Prediction


@dataclass(frozen=True)
class PrecisionCurve:
    """At each falling `acceptance`, the texts `accepted`, and how many were `right`.

    They were `held out` in training, or `checked` by a person from a real pile, or kept by a model
    of `format 1`. Only the first kind is adjusted to a pile. The others have the precision that is
    `assured` at each cutoff. `out_of_scope` is the share of the texts of unknown classes that pass.
    """

    acceptance: np.ndarray
    accepted: np.ndarray
    right: np.ndarray
    source: Literal["held out", "checked", "format 1"] = "held out"
    assured: np.ndarray | None = None
    out_of_scope: np.ndarray | None = None

    def tally(self, acceptance: np.ndarray) -> np.ndarray:
        """How many of a pile's texts pass each cutoff, and then how many there are. It adds up."""
        places = np.searchsorted(-self.acceptance, -acceptance)
        return np.cumsum(np.bincount(places, minlength=len(self.acceptance) + 1))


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


def parent_tally(
    label_cutoffs: np.ndarray,
    cutoffs: np.ndarray,
    prediction: Prediction,
    weights: np.ndarray | None = None,
) -> np.ndarray:
    """As `PrecisionCurve.tally`, for the judged parents whose label is under each label cutoff."""
    upper, shape = prediction.upper, (len(label_cutoffs), len(cutoffs) + 1)
    rows = np.searchsorted(label_cutoffs, prediction.rival_labels[upper.judged], side="right")
    cells = rows * shape[1] + np.searchsorted(-cutoffs, -upper.candidates.acceptance[upper.judged])
    return np.bincount(cells, weights, np.prod(shape)).reshape(shape).cumsum(0).cumsum(1)


# This share of the held-out texts is familiar.
FAMILIAR_SHARE = 0.9


def least_familiar(acceptance: np.ndarray, weights: np.ndarray) -> float:
    """The score under which a text is unfamiliar, from the scores of held-out texts.

    It is never one that a precision would accept, so such a text always shows in the reasons.
    """
    if not weights.any():
        return defaults.LEAST_ACCEPTANCE
    low = np.quantile(acceptance, 1 - FAMILIAR_SHARE, weights=weights, method="inverted_cdf")
    return min(float(low), defaults.LEAST_ACCEPTANCE)


@dataclass(frozen=True)
class Thresholds:
    labels: PrecisionCurve
    parents: ParentCurves | None = None

    def tally(self, prediction: Prediction) -> np.ndarray:
        """All that a cutoff needs to know of a pile. Those of its batches add up."""
        tally = self.labels.tally(prediction.candidates.acceptance[prediction.judged])
        if not (parents := self.parents):
            return tally
        return np.append(tally, parent_tally(parents.label_cutoffs, parents.acceptance, prediction))
