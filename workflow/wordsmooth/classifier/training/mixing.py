"""Weigh the views by their out-of-fold log-loss, which also calibrates the probabilities."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from wordsmooth.classifier.model.calibration import (
    UNCORRECTED,
    Correction,
    lead_features,
    to_probabilities,
)

_SCORES_TO_FIT = 500_000
_FEWEST_ROWS_TO_FIT = 10_000
# With no validation rows the weights sum to this. A few dozen rows outweigh it.
_PRIOR_TOTAL = 1.5


@dataclass(frozen=True)
class HeldOut:
    """Out-of-fold `scores` in shape (views, rows, classes), centred and of unit variance.

    `taught` has shape (rows, classes): whether the row's training folds had the class.
    `counts` is how much each row counts as evidence, and `importance` how much it matters to get
    it right.
    """

    scores: np.ndarray
    taught: np.ndarray
    truth: np.ndarray
    counts: np.ndarray
    importance: np.ndarray

    def take(self, rows: np.ndarray) -> "HeldOut":
        by_row = self.taught, self.truth, self.counts, self.importance
        return HeldOut(self.scores.take(rows, axis=1), *(array[rows] for array in by_row))

    def to_fit(self, rows: np.ndarray, seed: int) -> "HeldOut":
        """Enough of `rows` to fit a mix to, less those whose class was never taught."""
        rows = rows[self.taught[rows, self.truth[rows]]]
        most = max(_FEWEST_ROWS_TO_FIT, _SCORES_TO_FIT // self.taught.shape[1])
        return self.take(np.random.default_rng(seed).permutation(rows)[:most])

    def blend(self, weights: np.ndarray, biases: np.ndarray) -> np.ndarray:
        """The weighted sum, in shape (rows, classes). An untaught class is out of the running."""
        total = np.tensordot(weights.astype(np.float32), self.scores, 1) + biases.astype(np.float32)
        return np.where(self.taught, total, np.float32(-1e4))


@dataclass(frozen=True)
class Mix:
    """A weight per view, a bias per class, and the correction for `to_probabilities`."""

    weights: np.ndarray
    biases: np.ndarray
    correction: Correction


def fit_mix(held: HeldOut, rows: np.ndarray, shares: np.ndarray, seed: int) -> Mix:
    """Fit to `rows`, then move the views that have `shares` halfway to those proportions.

    Random folds favour the views that memorise, and new texts are rarely so like the old ones.
    The move costs almost nothing when they are, and gains points when topics drift.
    """
    held = held.to_fit(rows, seed)
    weights = _minimise_loss(held, _PRIOR_TOTAL / len(shares))[0]
    moved = shares > 0
    weights[moved] = (weights[moved] + weights[moved].sum() * shares[moved] / shares.sum()) / 2
    weights /= weights.sum()
    blend = np.tensordot(weights.astype(np.float32), held.scores, 1)[None]
    scale, biases = _minimise_loss(replace(held, scores=blend), _PRIOR_TOTAL)
    weights *= scale
    return Mix(weights, biases, _fit_correction(held.blend(weights, biases), held))


def cross_fitted(held: HeldOut, parts: np.ndarray, shares: np.ndarray, seed: int) -> np.ndarray:
    """Each row's probabilities, under a mix fitted to the other parts. Shape (rows, classes)."""
    probabilities = np.zeros(held.taught.shape, np.float32)
    for part in np.unique(parts):
        mix = fit_mix(held, np.flatnonzero(parts != part), shares, seed)
        rows = np.flatnonzero(parts == part)
        probabilities[rows] = to_probabilities(
            held.take(rows).blend(mix.weights, mix.biases), mix.correction
        )
    return probabilities


def _minimise_loss(held: HeldOut, expected: float) -> list[np.ndarray]:
    """Positive weights, drawn lightly to `expected`, and class biases drawn lightly to zero."""
    views, count, classes = held.scores.shape
    prior = np.concatenate([np.full(views, expected), np.zeros(classes)])
    flat, own = held.scores.reshape(views, -1), (np.arange(count), held.truth)
    # A bias rests on one class's rows and a weight on all. This puts them on one footing.
    unit = np.concatenate([np.ones(views), np.full(classes, np.sqrt(classes))])

    weights = (held.counts * held.importance).astype(np.float32)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        values = scaled * unit
        logs = log_softmax(held.blend(values[:views], values[views:]), axis=1)
        errors = np.exp(logs)
        errors[own] -= 1
        errors *= weights[:, None]
        gradient = np.concatenate([flat @ errors.ravel(), errors.sum(axis=0)])
        total = np.sum((values - prior) ** 2) - np.sum(weights * logs[own], dtype=float)
        return total / (count + 1), unit * (gradient + 2 * (values - prior)) / (count + 1)

    bounds = [(expected / 30, None)] * views + [(None, None)] * classes
    found = minimize(loss, prior, jac=True, bounds=bounds, options={"ftol": 1e-6, "maxiter": 60})
    return np.split(found.x * unit, [views])


def _fit_correction(scores: np.ndarray, held: HeldOut) -> Correction:
    """A logistic regression of whether the best class is right, drawn lightly to no correction."""
    features, right = lead_features(scores), scores.argmax(axis=1) == held.truth

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        logits, change = features @ values, values - UNCORRECTED.coefficients
        total = held.counts @ (np.logaddexp(0, logits) - right * logits) + change @ change
        return total, held.counts * (expit(logits) - right) @ features + 2 * change

    found = minimize(
        loss, UNCORRECTED.coefficients, jac=True, bounds=[(0, None)] * 2 + [(None, None)]
    )
    # A dozen right answers cannot justify odds of a thousand to one. With this cap, a model that
    # was checked on 50 rows never claims much over 99%.
    by_softmax, by_lead, intercept = found.x.tolist()
    return Correction(by_softmax, by_lead, intercept, highest_odds=2 * float(held.counts.sum()) + 4)
