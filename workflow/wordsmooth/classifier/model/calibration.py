"""From scores to probabilities: a softmax, with the best class's share corrected.

A softmax of summed views is too unsure of narrow leads and too sure of wide ones.
"""

from typing import NamedTuple

import numpy as np


class Correction(NamedTuple):
    """A logistic regression on `lead_features`, and the highest odds that it may give."""

    by_softmax: float
    by_lead: float
    intercept: float
    highest_odds: float

    @property
    def coefficients(self) -> tuple[float, float, float]:
        return self.by_softmax, self.by_lead, self.intercept


UNCORRECTED = Correction(by_softmax=1.0, by_lead=0.0, intercept=0.0, highest_odds=np.inf)


class _Contest(NamedTuple):
    """`rivals` is each class's odds against the second best, and 0 for the best itself."""

    best: tuple[np.ndarray, np.ndarray]
    rivals: np.ndarray
    rivals_total: np.ndarray
    features: np.ndarray


def _contest(scores: np.ndarray) -> _Contest:
    rows = np.arange(len(scores))
    best, rivals = (rows, scores.argmax(axis=1)), scores.astype(np.float32)
    rivals[best] = -np.inf
    second = rivals[rows, rivals.argmax(axis=1)]
    rivals -= second[:, None]
    total, lead = np.einsum("ij->i", np.exp(rivals, out=rivals)), scores[best] - second
    features = np.column_stack([lead - np.log(total), np.log1p(lead), np.ones(len(lead))])
    return _Contest(best, rivals, total, features)


def lead_features(scores: np.ndarray) -> np.ndarray:
    """The best class's softmax log-odds, its damped lead over the second, and 1: (texts, 3)."""
    return _contest(scores).features


def _capped_odds(log_odds: np.ndarray, highest: float) -> np.ndarray:
    """Odds that approach `highest` smoothly, so that very sure texts still rank in order."""
    return 1 / np.hypot(np.exp(np.minimum(-log_odds, 30)), 1 / highest)


def to_probabilities(scores: np.ndarray, correction: Correction) -> np.ndarray:
    """Both arrays have shape (texts, classes), and rank the classes alike."""
    best, shares, total, features = _contest(scores)
    odds = _capped_odds(
        np.einsum("ij,j->i", features, correction.coefficients), correction.highest_odds
    )
    # The second best has a share of 1, and the best must stay above it.
    best_share = np.maximum(odds * total, 1.001)
    shares[best] = best_share
    shares /= (total + best_share).astype(np.float32)[:, None]
    return shares
