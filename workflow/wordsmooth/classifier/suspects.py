"""The rows whose labels are likely wrong."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

# A right label faces evidence this strong at most one time in five.
_LEAST_EVIDENCE = 5


class Suspect(NamedTuple):
    """A row whose label is likely wrong, with the classes that the model finds likelier."""

    row: int
    suggestion: tuple[int, ...]
    confidence: float


def likely_mislabelled(
    probabilities: np.ndarray, truth: sparse.csr_array, base_rates: np.ndarray, several: bool
) -> list[Suspect]:
    """The rows where another answer is likelier than not, the clearest first.

    The text itself must speak for that answer: to be commoner, by `base_rates`, is not enough.
    """
    if several:
        return _with_a_wrong_mark(probabilities, truth.toarray() > 0, base_rates)
    best, confidence, codes = probabilities.argmax(axis=1), probabilities.max(axis=1), truth.indices
    own = probabilities[np.arange(len(codes)), codes]
    telling = confidence * base_rates[codes] >= _LEAST_EVIDENCE * own * base_rates[best]
    rows = np.flatnonzero((best != codes) & (confidence > 0.5) & telling)
    rows = rows[np.argsort(own[rows] - confidence[rows], kind="stable")]
    return [Suspect(int(row), (int(best[row]),), float(confidence[row])) for row in rows]


def _with_a_wrong_mark(
    probabilities: np.ndarray, truth: np.ndarray, rates: np.ndarray
) -> list[Suspect]:
    """Those that lack a label, or have one too many."""
    wrong, usually = np.abs(truth - probabilities), np.abs(truth - rates.astype(np.float32))
    for_it, against = (1 - wrong) * usually, wrong * (1 - usually)
    doubted = (wrong > 0.5) & (against >= _LEAST_EVIDENCE * for_it)
    # Any one label is unlikely, so against a label that is there, only the text's evidence counts.
    confidence = (np.where(truth, against / (for_it + against + 1e-12), wrong) * doubted).max(
        axis=1, initial=0
    )
    rows = np.argsort(-confidence, kind="stable")[: np.count_nonzero(confidence)]
    return [
        Suspect(
            row, tuple(np.flatnonzero(truth[row] ^ doubted[row]).tolist()), float(confidence[row])
        )
        for row in rows.tolist()
    ]
