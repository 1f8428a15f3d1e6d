"""Weigh the views by their out-of-fold log-loss, which also calibrates the probabilities."""

from dataclasses import dataclass, replace

import numpy as np

from wordsmooth.classifier.model.calibration import Correction, LabelCorrection
from wordsmooth.classifier.training import sigmoids, softmax
from wordsmooth.classifier.training.held_out import HeldOut

# With no validation rows the weights sum to this. A few dozen rows outweigh it.
_PRIOR_TOTAL = 1.5


@dataclass(frozen=True)
class Mix:
    """A weight per view, a scale and a bias per class, and the way from there to probabilities."""

    weights: np.ndarray
    scales: np.ndarray
    biases: np.ndarray
    correction: Correction | LabelCorrection

    def scores(self, held: HeldOut) -> np.ndarray:
        """Shape (rows, classes)."""
        return _scores(held, self.weights, self.scales, self.biases)


def _scores(
    held: HeldOut, weights: np.ndarray, scales: np.ndarray, biases: np.ndarray
) -> np.ndarray:
    return held.summed(weights) * scales.astype(np.float32) + biases.astype(np.float32)


def _fit_sum(held: HeldOut, shares: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Fit the weights, then move the views that have `shares` halfway to those proportions.

    Random folds favour the views that memorise, and new texts are rarely so like the old ones.
    The move costs almost nothing when they are, and gains points when topics drift.
    """
    minimise_loss = sigmoids.minimise_loss if held.several else softmax.minimise_loss
    weights = minimise_loss(held, _PRIOR_TOTAL / len(shares))[0]
    moved = shares > 0
    weights[moved] = (weights[moved] + weights[moved].sum() * shares[moved] / shares.sum()) / 2
    weights /= weights.sum()
    total, scales, biases = minimise_loss(
        replace(held, scores=held.summed(weights)[None]), _PRIOR_TOTAL
    )
    return weights * total, scales, biases


def fit_mix(held: HeldOut, rows: np.ndarray, shares: np.ndarray, seed: int) -> Mix:
    held = held.to_fit(rows, seed)
    weights, scales, biases = _fit_sum(held, shares)
    fit_correction = sigmoids.fit_correction if held.several else softmax.fit_correction
    correction = fit_correction(held.masked(_scores(held, weights, scales, biases)), held)
    return Mix(weights, scales, biases, correction)


def mixed_loss(held: HeldOut, shares: np.ndarray, seed: int) -> float:
    """The summed log-loss of a mix, on the rows that it was fitted to."""
    held = held.to_fit(np.arange(len(held.counts)), seed)
    log_losses = sigmoids.log_losses if held.several else softmax.log_losses
    return float(
        held.counts @ log_losses(held.masked(_scores(held, *_fit_sum(held, shares))), held)
    )


def cross_fitted(held: HeldOut, parts: np.ndarray, shares: np.ndarray, seed: int) -> np.ndarray:
    """Each row's probabilities, under a mix fitted to the other parts. Shape (rows, classes)."""
    probabilities = np.zeros(held.taught.shape, np.float32)
    for part in np.unique(parts):
        mix = fit_mix(held, np.flatnonzero(parts != part), shares, seed)
        own = held.take(rows := np.flatnonzero(parts == part))
        probabilities[rows] = mix.correction.probabilities(own.masked(mix.scores(own)))
    return probabilities
