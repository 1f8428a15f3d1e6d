"""Ridge regression on pretrained vectors, which also know words that training never saw."""

import numpy as np
from scipy import sparse

from wordsmooth.classifier import defaults
from wordsmooth.classifier.views.spaces import PieceSpace
from wordsmooth.classifier.views.view import Features, Moments, TrainingFold, View


class Pretrained(View):
    name = "pretrained"
    vote = defaults.STRONG_VOTE
    optional = True  # the vectors are English
    prior_weights = defaults.PRETRAINED_PRIOR_WEIGHTS

    def __init__(self, features: Features) -> None:
        super().__init__(features)
        self.prior_weight = float(
            np.interp(len(features.weights), defaults.PRETRAINED_ROWS, self.prior_weights)
        )
        self._moments = Moments(self.space.points, self.row_weights())

    def row_weights(self) -> np.ndarray:
        """Those of every row that a fold can have."""
        return self.features.weights

    @classmethod
    def applies(cls, features: Features) -> bool:
        return features.pieces is not None

    @property
    def space(self) -> PieceSpace:
        assert self.features.pieces
        return self.features.pieces

    def fit(self, fold: TrainingFold) -> np.ndarray:
        sizes, total = fold.sizes, fold.weights.sum()
        columns = sparse.hstack([fold.weighed, fold.weights[:, None]], "csr", np.float32)
        sums, (overall,) = np.split(self.space.class_sums(fold.rows, columns), [-1])
        mean = overall / total
        scatter = self._moments.scatter(fold) - total * np.outer(mean, mean)
        # Halfway to balanced classes, on a log scale.
        targets = (sums - np.outer(sizes, mean)).T / np.sqrt(np.maximum(sizes / total, 1e-9))
        weights = np.linalg.solve(scatter + defaults.PRETRAINED_RIDGE * np.eye(len(mean)), targets)
        return np.vstack([weights, -mean @ weights]).astype(np.float32)
