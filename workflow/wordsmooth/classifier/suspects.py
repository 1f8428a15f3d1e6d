"""The rows whose labels are likely wrong."""

from typing import NamedTuple

import numpy as np

# A right label faces evidence this strong at most one time in five.
_LEAST_EVIDENCE = 5


class Suspect(NamedTuple):
    """A row whose label is likely wrong, with the class that the model finds likelier."""

    row: int
    suggestion: int
    confidence: float


def likely_mislabelled(
    probabilities: np.ndarray, truth: np.ndarray, base_rates: np.ndarray
) -> list[Suspect]:
    """The rows where another class is likelier than not, the widest gap to their own first.

    The text itself must speak for that class: to be commoner, by `base_rates`, is not enough.
    """
    best, confidence = probabilities.argmax(axis=1), probabilities.max(axis=1)
    own = probabilities[np.arange(len(truth)), truth]
    telling = confidence * base_rates[truth] >= _LEAST_EVIDENCE * own * base_rates[best]
    rows = np.flatnonzero((best != truth) & (confidence > 0.5) & telling)
    rows = rows[np.argsort(own[rows] - confidence[rows], kind="stable")]
    return [Suspect(int(row), int(best[row]), float(confidence[row])) for row in rows]
