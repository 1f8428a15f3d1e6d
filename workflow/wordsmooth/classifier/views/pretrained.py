"""Ridge regression on pretrained vectors, which also know words that training never saw."""

import numpy as np
from scipy import sparse

from wordsmooth.classifier import defaults
from wordsmooth.classifier.views.spaces import PieceSpace
from wordsmooth.classifier.views.view import Moments, TrainingFold, View, ViewFeatures

# The ridge penalty, for points of about unit length.
PRETRAINED_RIDGE = 6


class Pretrained(View):
    name = "pretrained"
    vote = 1.0
    english = True
    prior_weight = defaults.PRETRAINED_PRIOR_WEIGHT

    def __init__(self, features: ViewFeatures) -> None:
        super().__init__(features)
        pseudo_labelled = np.ones(len(features.unlabelled) if self.reads_votes else 0)
        self._moments = Moments(self.space.points, np.append(features.weights, pseudo_labelled))

    @classmethod
    def applies(cls, features: ViewFeatures) -> bool:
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
        weights = np.linalg.solve(scatter + PRETRAINED_RIDGE * np.eye(len(mean)), targets)
        return np.vstack([weights, -mean @ weights]).astype(np.float32)
