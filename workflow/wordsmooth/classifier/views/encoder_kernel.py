"""Kernel ridge regression on an encoder's embeddings, by way of landmarks (Nyström)."""

import numpy as np
from scipy.linalg import solve

from wordsmooth.classifier.model.head import blocks, kernel
from wordsmooth.classifier.views.spaces import EncoderSpace
from wordsmooth.classifier.views.view import Lesson, Material, View

_RIDGE = 0.5
_JITTER = 1e-3  # copies among the landmarks would make the system singular


class EncoderKernel(View):
    name = "encoder_kernel"
    share = 1.0  # as much as all the word views together

    def __init__(self, material: Material) -> None:
        super().__init__(material)
        self._rows = np.arange(len(self.space.embeddings))
        self._gram_of_all = self._gram(self._rows)

    @classmethod
    def applies(cls, material: Material) -> bool:
        return material.encoded is not None

    @property
    def space(self) -> EncoderSpace:
        assert self.material.encoded
        return self.material.encoded

    def fit(self, lesson: Lesson) -> np.ndarray:
        landmarks = self.space.landmarks
        # Subtracting the rows left out is far cheaper than summing the rows trained on.
        gram = self._gram_of_all - self._gram(np.setdiff1d(self._rows, lesson.rows))
        gram += _RIDGE * kernel(landmarks, landmarks)
        gram[np.diag_indices_from(gram)] += _JITTER
        targets = lesson.targets(self.material.classes)
        moments = sum(
            self._features(lesson.rows[block]).T @ targets[block]
            for block in blocks(np.arange(len(lesson.rows)))
        )
        weights = solve(gram, moments, assume_a="pos").astype(np.float32)
        return np.pad(weights, ((0, 1), (0, 0)))  # it needs no intercept

    def _features(self, rows: np.ndarray) -> np.ndarray:
        return kernel(self.space.embeddings[rows], self.space.landmarks).astype(float)

    def _gram(self, rows: np.ndarray) -> np.ndarray:
        total = np.zeros((len(self.space.landmarks),) * 2)
        for block in blocks(rows):
            features = self._features(block) * np.sqrt(self.material.weights[block, None])
            total += features.T @ features
        return total
