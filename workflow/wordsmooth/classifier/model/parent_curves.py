"""How sure a parent must be to stand alone, where its label was too unsure.

Those texts are the hard ones, and which they are depends on the labels' cutoff. So there is a
precision curve for the texts under each of many cutoffs.
"""

from dataclasses import dataclass

import numpy as np

from wordsmooth.classifier.model.precision import PrecisionCurve, Source

_LABEL_CUTOFFS, _PARENT_CUTOFFS = 100, 400


@dataclass(frozen=True)
class ParentCurves:
    """`accepted` and `right` have a row for each of the rising `label_cutoffs`, and a column for
    each falling `sureness` of the parent."""

    label_cutoffs: np.ndarray
    sureness: np.ndarray
    accepted: np.ndarray
    right: np.ndarray

    def tally(self, by_label: np.ndarray, sureness: np.ndarray) -> np.ndarray:
        """As `PrecisionCurve.tally`, for the texts under each label cutoff."""
        return _passing(self.label_cutoffs, self.sureness, by_label, sureness, None)

    def cutoff(
        self, precision: float, label_cutoff: float, source: Source, pile: np.ndarray | None
    ) -> float:
        """The sureness at which the parents of the texts with no label keep `precision`."""
        row = np.searchsorted(self.label_cutoffs, label_cutoff, side="right") - 1
        if row < 0:
            return np.inf
        used = np.flatnonzero(np.diff(self.accepted[row], prepend=0))
        curve = PrecisionCurve(
            self.sureness[used], self.accepted[row, used], self.right[row, used], source
        )
        return curve.cutoff(precision, None if pile is None else pile[row, [*used, -1]]).sureness


def _passing(
    label_cutoffs: np.ndarray,
    cutoffs: np.ndarray,
    by_label: np.ndarray,
    sureness: np.ndarray,
    weights: np.ndarray | None,
) -> np.ndarray:
    shape = len(label_cutoffs), len(cutoffs) + 1
    rows = np.searchsorted(label_cutoffs, by_label, side="right")
    cells = rows * shape[1] + np.searchsorted(-cutoffs, -sureness)
    return np.bincount(cells, weights, np.prod(shape)).reshape(shape).cumsum(0).cumsum(1)


def parent_curves(
    by_label: np.ndarray, sureness: np.ndarray, right: np.ndarray, weights: np.ndarray
) -> ParentCurves:
    """For each claim of a parent: its label's sureness, its own, and whether it was right."""

    def steps(values: np.ndarray, count: int) -> np.ndarray:
        return np.unique(np.sort(values)[:: 1 + len(values) // count])

    label_cutoffs = np.append(steps(by_label, _LABEL_CUTOFFS), np.inf)
    cutoffs = steps(sureness, _PARENT_CUTOFFS)[::-1]
    accepted, good = (
        _passing(label_cutoffs, cutoffs, by_label, sureness, counts)[:, :-1]
        for counts in (weights, weights * right)
    )
    return ParentCurves(label_cutoffs, cutoffs, accepted, good)
