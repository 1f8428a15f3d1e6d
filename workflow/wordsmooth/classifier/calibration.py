"""From scores to probabilities: a softmax, with the best class's share corrected.

A softmax of summed views is too unsure of narrow leads and too sure of wide ones.
"""

from collections.abc import Sequence

import numpy as np

# Coefficients for `lead_features` that leave the softmax as it is.
UNCORRECTED = (1.0, 0.0, 0.0)


def _rivals(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The other classes' odds against the second best, their sum, and the features of the lead."""
    rows = np.arange(len(scores))
    best, rivals = (rows, scores.argmax(axis=1)), scores.astype(np.float32)
    rivals[best] = -np.inf
    second = rivals[rows, rivals.argmax(axis=1)]
    rivals -= second[:, None]
    total, lead = np.einsum("ij->i", np.exp(rivals, out=rivals)), scores[best] - second
    return (
        rivals,
        total,
        np.column_stack([lead - np.log(total), np.log1p(lead), np.ones(len(lead))]),
    )


def lead_features(scores: np.ndarray) -> np.ndarray:
    """The best class's softmax log-odds, its damped lead over the second, and 1: (texts, 3)."""
    return _rivals(scores)[2]


def to_probabilities(scores: np.ndarray, correction: Sequence[float]) -> np.ndarray:
    """Both arrays have shape (texts, classes), and rank the classes alike.

    `correction` is the coefficients for `lead_features`, and then the highest odds to give.
    """
    rivals, total, features = _rivals(scores)
    against = np.exp(np.minimum(-np.sum(features * correction[:-1], axis=1), 30))
    odds = 1 / np.hypot(against, 1 / correction[-1])
    odds = np.maximum(odds * total, 1.001)
    rivals[np.arange(len(scores)), scores.argmax(axis=1)] = odds
    rivals /= (total + odds).astype(np.float32)[:, None]
    return rivals
