"""One label to a text: a softmax over the classes."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from wordsmooth.arrays.matrices import centred, one_hot
from wordsmooth.classifier import defaults
from wordsmooth.classifier.tasks.logistic import (
    LARGEST_EXPONENT,
    fit_logistic,
    highest_odds,
    minimised,
)
from wordsmooth.classifier.tasks.task import Calibrator, HeldOut, Places, Suspect, Task, Wording

if TYPE_CHECKING:
    from scipy import sparse


# The factor on the log-odds of a model that was calibrated on pseudo-labels.
TEMPERING = 0.5


class SoftmaxCalibrator(NamedTuple):
    """A softmax alone is too unsure of narrow leads and too sure of wide ones. So the best
    class's share comes from a logistic regression on its softmax log-odds and its lead."""

    by_softmax: float
    by_lead: float
    intercept: float
    highest_odds: float

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        best, shares, total, features = _contest(scores)
        log_odds = np.einsum("ij,j->i", features, (self.by_softmax, self.by_lead, self.intercept))
        # The second best has a share of 1, and the best must stay above it.
        best_share = np.maximum(_capped_odds(log_odds, self.highest_odds) * total, 1.001)
        shares[best] = best_share
        shares /= (total + best_share).astype(np.float32)[:, None]
        return shares

    def capped(self) -> Self:
        by_softmax, by_lead, intercept = (TEMPERING * value for value in self[:3])
        return type(self)(by_softmax, by_lead, intercept - 1, defaults.CAPPED_ODDS)


UNCALIBRATED = SoftmaxCalibrator(by_softmax=1.0, by_lead=0.0, intercept=0.0, highest_odds=np.inf)


@dataclass(frozen=True)
class SingleLabel(Task):
    multilabel = False
    wording = Wording("label", "the texts", "texts", "class", "accuracy")
    most_classes = 5000
    calibrator = SoftmaxCalibrator

    def parent_probabilities(self, probabilities: np.ndarray) -> np.ndarray:
        return (probabilities @ self._families).clip(max=1)

    def anchored(self, scores: np.ndarray) -> np.ndarray:
        return centred(scores)

    def spread(self, scores: np.ndarray) -> float:
        return float(scores.std())

    def certainty(self, probabilities: np.ndarray) -> np.ndarray:
        return probabilities.max(axis=1)

    def candidates(self, probabilities: np.ndarray, known: np.ndarray) -> Places:
        return np.arange(len(known)), probabilities.argmax(axis=1)

    def answers(self, texts: np.ndarray, classes: np.ndarray, count: int) -> np.ndarray:
        answers = np.full(count, None)
        answers[texts] = self.labels[classes]
        return answers

    def of_one_text(self, values: list[Any]) -> Any:
        return values[0]

    def log_losses(self, scores: np.ndarray, truth: sparse.csr_array) -> np.ndarray:
        return -_softmax(scores, truth.indices)[1]

    def minimise_loss(self, held: HeldOut, expected: float) -> tuple[np.ndarray, ...]:
        views, count, classes = held.scores.shape
        prior = np.concatenate([np.full(views, expected), np.zeros(classes)])
        flat, own = held.scores.reshape(views, -1), (np.arange(count), held.truth.indices)
        # A bias rests on one class's rows and a weight on all. This puts them on one footing.
        unit = np.concatenate([np.ones(views), np.full(classes, np.sqrt(classes))])
        weights = held.weights

        def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
            values = scaled * unit
            scores = held.summed(values[:views]) + values[views:].astype(np.float32)
            errors, logs = _softmax(held.masked(scores), held.truth.indices)
            errors[own] -= 1
            errors *= weights[:, None]
            gradient = np.concatenate([flat @ errors.ravel(), errors.sum(axis=0)])
            total = np.sum((values - prior) ** 2) - np.sum(weights * logs, dtype=float)
            return total / (count + 1), unit * (gradient + 2 * (values - prior)) / (count + 1)

        least = np.repeat([defaults.LEAST_SLOPE, -np.inf], [views, classes])
        by_view, biases = np.split(
            minimised(loss, prior, least, ftol=1e-6, maxiter=60) * unit, [views]
        )
        return by_view, np.ones(classes), biases

    def fit_calibrator(self, scores: np.ndarray, held: HeldOut) -> Calibrator:
        right, features = scores.argmax(axis=1) == held.truth.indices, _contest(scores).features.T
        by_softmax, by_lead, intercept = fit_logistic(
            features, right, held.counts, UNCALIBRATED[:-1], rising=2
        )
        return SoftmaxCalibrator(by_softmax, by_lead, intercept, highest_odds(held.counts))

    def pseudo_labels(self, votes: np.ndarray, rates: np.ndarray) -> sparse.csr_array:
        return one_hot(votes.argmax(axis=1), len(rates))

    def suspects(
        self, probabilities: np.ndarray, truth: sparse.csr_array, rates: np.ndarray
    ) -> list[Suspect]:
        best, confidence = probabilities.argmax(axis=1), probabilities.max(axis=1)
        codes = truth.indices
        own = probabilities[np.arange(len(codes)), codes]
        telling = confidence * rates[codes] >= defaults.EVIDENCE_AGAINST_A_LABEL * own * rates[best]
        rows = np.flatnonzero((best != codes) & (confidence > 0.5) & telling)
        rows = rows[np.argsort(own[rows] - confidence[rows], kind="stable")]
        return [Suspect(int(row), (int(best[row]),), float(confidence[row])) for row in rows]

    def as_out_of_scope(self, probabilities: np.ndarray, truth: sparse.csr_array) -> np.ndarray:
        others = probabilities + np.float32(1e-30)
        others[np.arange(len(others)), truth.indices] = 0
        return others / others.sum(axis=1, keepdims=True)

    def balance(self, answers: np.ndarray, weights: np.ndarray) -> np.ndarray:
        totals = np.bincount(answers, weights)
        return (totals.mean() / totals)[answers]


def _softmax(scores: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The probabilities, and the log of that of each row's class in `codes`."""
    shares = scores - scores.max(axis=1, keepdims=True)
    own = shares[np.arange(len(codes)), codes]
    totals = np.einsum("ij->i", np.exp(shares, out=shares))
    shares /= totals[:, None]
    return shares, own - np.log(totals)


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


def _capped_odds(log_odds: np.ndarray, highest: float) -> np.ndarray:
    """Odds that approach `highest` smoothly, so that very sure texts still rank in order."""
    return 1 / np.hypot(np.exp(np.minimum(-log_odds, LARGEST_EXPONENT)), 1 / highest)
