"""From scores to probabilities."""

from typing import NamedTuple

import numpy as np

_LARGEST_EXPONENT = 30


class Correction(NamedTuple):
    """For one label a text: a softmax, which alone is too unsure of narrow leads and too sure of
    wide ones. The best class's share comes from a logistic regression on `lead_features`."""

    by_softmax: float
    by_lead: float
    intercept: float
    highest_odds: float

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Both arrays have shape (texts, classes), and rank the classes alike."""
        best, shares, total, features = _contest(scores)
        log_odds = np.einsum("ij,j->i", features, (self.by_softmax, self.by_lead, self.intercept))
        # The second best has a share of 1, and the best must stay above it.
        best_share = np.maximum(_capped_odds(log_odds, self.highest_odds) * total, 1.001)
        shares[best] = best_share
        shares /= (total + best_share).astype(np.float32)[:, None]
        return shares


class LabelCorrection(NamedTuple):
    """For several labels a text: a logistic regression on each one's `label_features`."""

    by_score: float
    by_excess: float
    by_count: float
    intercept: float
    highest_odds: float

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Both arrays have shape (texts, classes), and rank a text's classes alike."""
        score, excess, count = label_features(scores)
        score *= -self.by_score
        score -= self.by_excess * excess
        score -= self.by_count * count + self.intercept
        against = np.exp(score.clip(max=_LARGEST_EXPONENT, out=score), out=score)
        against += 1 + 1 / self.highest_odds
        return np.reciprocal(against, out=against)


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
    return 1 / np.hypot(np.exp(np.minimum(-log_odds, _LARGEST_EXPONENT)), 1 / highest)


def label_features(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The scores up to 0, their excess over 0, and the log of a text's expected labels.

    More words for a label soon add little, and labels compete: few texts have none or many.
    """
    scores = scores.clip(-_LARGEST_EXPONENT, _LARGEST_EXPONENT).astype(np.float32, copy=False)
    count = np.einsum("ij->i", np.reciprocal(np.exp(-scores) + 1))
    excess = np.maximum(scores, 0)
    scores -= excess
    return scores, excess, np.log(count + np.float32(0.01))[:, None]
