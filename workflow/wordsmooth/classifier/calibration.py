"""From scores to probabilities: a softmax, with the best class's share corrected.

A softmax of summed views is too unsure of narrow leads and too sure of wide ones.
"""

from collections.abc import Sequence

import numpy as np

# Coefficients for `lead_features` that leave the softmax as it is.
UNCORRECTED = (1.0, 0.0, 0.0)


def _rivals(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The other classes' shares of what the best one leaves, and the features of its lead."""
    best = np.arange(len(scores)), scores.argmax(axis=1)
    shares = scores.astype(np.float64)
    shares[best] = -np.inf
    second = shares.max(axis=1)
    np.exp(shares - second[:, None], out=shares)
    total, lead = shares.sum(axis=1), scores[best] - second
    features = np.column_stack([lead - np.log(total), np.log1p(lead), np.ones(len(lead))])
    return shares / total[:, None], features


def lead_features(scores: np.ndarray) -> np.ndarray:
    """The best class's softmax log-odds, its damped lead over the second, and 1: (texts, 3)."""
    return _rivals(scores)[1]


def to_probabilities(scores: np.ndarray, correction: Sequence[float]) -> np.ndarray:
    """Both arrays have shape (texts, classes), and rank the classes alike.

    `correction` is the coefficients for `lead_features`, and then the highest odds to give.
    """
    shares, features = _rivals(scores)
    against = np.exp(np.minimum(-np.sum(features * correction[:-1], axis=1), 30))
    odds = 1 / np.hypot(against, 1 / correction[-1])
    odds = np.maximum(odds, 1.001 * shares.max(axis=1))
    shares[np.arange(len(scores)), scores.argmax(axis=1)] = odds
    return (shares / (1 + odds[:, None])).astype(np.float32)
