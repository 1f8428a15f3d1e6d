"""Fit the mix where a text has several labels, each a yes or a no."""

import numpy as np
from scipy.optimize import minimize

from wordsmooth.classifier.model.calibration import LabelCorrection, label_features
from wordsmooth.classifier.training.held_out import HeldOut
from wordsmooth.classifier.training.logistic import (
    fit_logistic,
    highest_odds,
    losses_and_errors,
    signs,
)

# The penalties that draw a label's scale to 1, and its bias to its base rate.
_SCALE_PULL, _BIAS_PULL = 10.0, 0.1
_UNCORRECTED = (1.0, 1.0, 0.0, 0.0)


def log_losses(scores: np.ndarray, held: HeldOut) -> np.ndarray:
    return losses_and_errors(scores, signs(held.truth.toarray()))[0].sum(axis=1)


def minimise_loss(held: HeldOut, expected: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Positive weights drawn lightly to `expected`, and each label's scale and bias."""
    views, count, classes = held.scores.shape
    truth, weights = held.truth.toarray() > 0, (held.counts * held.importance).astype(np.float32)
    rates = (weights @ truth + 0.5) / (weights.sum() + 1)
    levels = held.scores.sum(axis=1) / max(count, 1)
    flat = (held.scores - levels[:, None]).reshape(views, -1)
    prior = np.concatenate(
        [np.full(views, expected), np.ones(classes), np.log(rates / (1 - rates))]
    )
    pulls = np.repeat([1, _SCALE_PULL, _BIAS_PULL], [views, classes, classes])
    # A label's own values rest on its rows and a weight on all. This puts them on one footing.
    evidence = count * rates + 3
    unit = np.sqrt(
        (count + 1) / np.concatenate([np.full(views, evidence.sum()), evidence * 3, evidence])
    )
    cells, answers = weights[:, None] * held.taught, signs(truth)

    def parts(values: np.ndarray) -> list[np.ndarray]:
        return np.split(values, [views, views + classes])

    def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
        change = scaled * unit
        by_view, scales, biases = parts((prior + change).astype(np.float32))
        summed = (by_view @ flat).reshape(count, classes)
        losses, errors = losses_and_errors(summed * scales + biases, answers)
        errors *= cells
        slopes = flat @ (errors * scales).ravel(), np.einsum("ij,ij->j", errors, summed)
        gradient = np.concatenate([*slopes, np.einsum("ij->j", errors)]) + 2 * pulls * change
        total = np.einsum("ij,ij->i", losses, cells).sum(dtype=float) + pulls @ change**2
        return total / (count + 1), unit * gradient / (count + 1)

    least = np.repeat([expected / 30, 0.2, -np.inf], [views, classes, classes])
    bounds = [(low, None) for low in (least - prior) / unit]
    options = {"ftol": 1e-5, "maxiter": 60}
    found = minimize(loss, np.zeros(len(prior)), jac=True, bounds=bounds, options=options)
    by_view, scales, biases = parts(prior + found.x * unit)
    return by_view, scales, biases - scales * (by_view @ levels)


def fit_correction(scores: np.ndarray, held: HeldOut) -> LabelCorrection:
    """One logistic regression for all the labels, drawn lightly to no correction."""
    columns = np.broadcast_arrays(*label_features(scores), np.float32(1), held.counts[:, None])
    *features, counts = (column[held.taught].astype(np.float32) for column in columns)
    truth = held.truth.toarray()[held.taught] > 0
    by_score, by_excess, by_count, intercept = fit_logistic(
        np.stack(features), truth, counts, _UNCORRECTED, rising=2
    )
    return LabelCorrection(by_score, by_excess, by_count, intercept, highest_odds(held.counts))
