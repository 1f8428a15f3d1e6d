"""Ridge regression on pretrained vectors, which also know words that training never saw."""

import numpy as np
from scipy import sparse

from wordsmooth.classifier.views.discriminant import Moments
from wordsmooth.classifier.views.spaces import PieceSpace
from wordsmooth.classifier.views.view import Lesson, Material, View

_RIDGE = 6
_ROWS = (2000, 6000)


class Pretrained(View):
    name = "pretrained"
    vote = 1.0
    optional = True  # the vectors are English
    # At each of `_ROWS`. The more labelled rows, the less the vectors add to what those teach.
    shares = (0.5, 0.3)

    def __init__(self, material: Material) -> None:
        super().__init__(material)
        self.share = float(np.interp(len(material.weights), _ROWS, self.shares))
        self._moments = Moments(self.space.points, self.row_weights())

    def row_weights(self) -> np.ndarray:
        """Those of every row that a lesson can have."""
        return self.material.weights

    @classmethod
    def applies(cls, material: Material) -> bool:
        return material.pieces is not None

    @property
    def space(self) -> PieceSpace:
        assert self.material.pieces
        return self.material.pieces

    def fit(self, lesson: Lesson) -> np.ndarray:
        sizes, total = lesson.sizes, lesson.weights.sum()
        columns = sparse.hstack([lesson.weighed, lesson.weights[:, None]], "csr", np.float32)
        sums, (overall,) = np.split(self.space.class_sums(lesson.rows, columns), [-1])
        mean = overall / total
        scatter = self._moments.scatter(lesson) - total * np.outer(mean, mean)
        # Halfway to balanced classes, on a log scale.
        targets = (sums - np.outer(sizes, mean)).T / np.sqrt(np.maximum(sizes / total, 1e-9))
        weights = np.linalg.solve(scatter + _RIDGE * np.eye(len(mean)), targets)
        return np.vstack([weights, -mean @ weights]).astype(np.float32)
