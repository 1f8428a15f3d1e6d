"""Kernel ridge regression on an encoder's embeddings, by way of landmarks (Nyström)."""

from functools import partial

import numpy as np
from scipy.linalg import solve

from wordsmooth.classifier.model.head import blocks, kernel
from wordsmooth.classifier.views.discriminant import Moments
from wordsmooth.classifier.views.spaces import EncoderSpace
from wordsmooth.classifier.views.view import Lesson, Material, View

_RIDGE = 0.5
_JITTER = 1e-3  # copies among the landmarks would make the system singular


class EncoderKernel(View):
    name = "encoder_kernel"
    slow = True
    vote = 6.0  # as a teacher, twice the word views together

    def __init__(self, material: Material) -> None:
        super().__init__(material)
        self._moments = Moments(partial(_features, self.space), material.weights)

    @classmethod
    def applies(cls, material: Material) -> bool:
        return material.encoded is not None

    @property
    def space(self) -> EncoderSpace:
        assert self.material.encoded
        return self.material.encoded

    def fit(self, lesson: Lesson) -> np.ndarray:
        landmarks = self.space.landmarks
        gram = self._moments.scatter(lesson)
        gram += _RIDGE * kernel(landmarks, landmarks)
        gram[np.diag_indices_from(gram)] += _JITTER
        targets = lesson.weighed
        moments = sum(
            _features(self.space, lesson.rows[block]).T @ targets[block]
            for block in blocks(np.arange(len(lesson.rows)))
        )
        weights = solve(gram, moments, assume_a="pos").astype(np.float32)
        return np.pad(weights, ((0, 1), (0, 0)))  # it needs no intercept


def _features(space: EncoderSpace, rows: np.ndarray) -> np.ndarray:
    return kernel(space.points[rows], space.landmarks).astype(float)
