"""The rows whose labels are likely wrong."""

from typing import NamedTuple

import numpy as np

_MOST_SUSPECTS = 200


class Suspect(NamedTuple):
    """A row whose label is likely wrong, with the class that the model finds likelier."""

    row: int
    suggestion: int
    confidence: float


def likely_mislabelled(probabilities: np.ndarray, truth: np.ndarray) -> list[Suspect]:
    """The rows where another class is likelier than not, the widest gap to their own first."""
    best, confidence = probabilities.argmax(axis=1), probabilities.max(axis=1)
    gap = confidence - probabilities[np.arange(len(truth)), truth]
    rows = np.flatnonzero((best != truth) & (confidence > 0.5))
    rows = rows[np.argsort(-gap[rows], kind="stable")][:_MOST_SUSPECTS]
    return [Suspect(int(row), int(best[row]), float(confidence[row])) for row in rows]
