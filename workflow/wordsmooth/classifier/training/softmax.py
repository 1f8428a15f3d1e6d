"""Fit the mix where a text has one label."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from wordsmooth.classifier.model.calibration import UNCORRECTED, Correction, lead_features
from wordsmooth.classifier.training.held_out import HeldOut
from wordsmooth.classifier.training.logistic import fit_logistic, highest_odds


def log_losses(scores: np.ndarray, held: HeldOut) -> np.ndarray:
    return -log_softmax(scores, axis=1)[np.arange(len(scores)), held.truth.indices]


def minimise_loss(held: HeldOut, expected: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Positive weights drawn lightly to `expected`, scales of 1, and biases drawn lightly to 0."""
    views, count, classes = held.scores.shape
    prior = np.concatenate([np.full(views, expected), np.zeros(classes)])
    flat, own = held.scores.reshape(views, -1), (np.arange(count), held.truth.indices)
    # A bias rests on one class's rows and a weight on all. This puts them on one footing.
    unit = np.concatenate([np.ones(views), np.full(classes, np.sqrt(classes))])
    weights = (held.counts * held.importance).astype(np.float32)

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        values = scaled * unit
        scores = held.summed(values[:views]) + values[views:].astype(np.float32)
        logs = log_softmax(held.masked(scores), axis=1)
        errors = np.exp(logs)
        errors[own] -= 1
        errors *= weights[:, None]
        gradient = np.concatenate([flat @ errors.ravel(), errors.sum(axis=0)])
        total = np.sum((values - prior) ** 2) - np.sum(weights * logs[own], dtype=float)
        return total / (count + 1), unit * (gradient + 2 * (values - prior)) / (count + 1)

    bounds = [(expected / 30, None)] * views + [(None, None)] * classes
    found = minimize(loss, prior, jac=True, bounds=bounds, options={"ftol": 1e-6, "maxiter": 60})
    by_view, biases = np.split(found.x * unit, [views])
    return by_view, np.ones(classes), biases


def fit_correction(scores: np.ndarray, held: HeldOut) -> Correction:
    """A logistic regression of whether the best class is right, drawn lightly to no correction."""
    right = scores.argmax(axis=1) == held.truth.indices
    by_softmax, by_lead, intercept = fit_logistic(
        lead_features(scores).T, right, held.counts, prior=UNCORRECTED[:-1], rising=2
    )
    return Correction(by_softmax, by_lead, intercept, highest_odds(held.counts))
