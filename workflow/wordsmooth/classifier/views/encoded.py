"""The views of an encoder's embeddings."""

import numpy as np
from scipy.linalg import block_diag, solve

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.encoder_scorer import blocks, kernel
from wordsmooth.classifier.tasks.single_label import SingleLabel
from wordsmooth.classifier.views.encoder_space import LINEAR_WEIGHT, EncoderSpace
from wordsmooth.classifier.views.view import Moments, TrainingFold, View, ViewFeatures
from wordsmooth.classifier.views.word_vectors import discriminant

_JITTER = 1e-3  # copies among the landmarks would make the system singular


class _Encoded(View):
    slow = True

    @classmethod
    def applies(cls, features: ViewFeatures) -> bool:
        return super().applies(features) and features.encoded is not None

    @property
    def space(self) -> EncoderSpace:
        assert self.features.encoded
        return self.features.encoded


class EncoderKernel(_Encoded):
    """Kernel ridge regression by way of landmarks (Nyström), with a linear part."""

    name = "encoder_kernel"
    vote = defaults.TEACHER_VOTE

    def __init__(self, features: ViewFeatures) -> None:
        super().__init__(features)
        self._moments = Moments(self.space.features, features.weights)

    def fit(self, fold: TrainingFold) -> np.ndarray:
        landmarks = self.space.landmarks
        gram = self._moments.scatter(fold)
        linear = np.eye(len(gram) - len(landmarks))
        gram += defaults.KERNEL_RIDGE * block_diag(kernel(landmarks, landmarks), linear)
        gram[np.diag_indices_from(gram)] += _JITTER
        targets = fold.weighed
        moments = sum(
            self.space.features(fold.rows[block]).T @ targets[block]
            for block in blocks(np.arange(len(fold.rows)))
        )
        weights = solve(gram, moments, assume_a="pos").astype(np.float32)
        return np.pad(weights, ((0, 1), (0, 0)))  # it needs no intercept


# Shrinkage of the covariance, which has far more dimensions than there are rows.
ENCODER_SHRINKAGE = 8.0


class EncoderDiscriminant(_Encoded):
    """A linear discriminant on the embeddings.

    It discounts the ways in which one class's texts differ, which a ridge learns slowly.
    """

    name = "encoder_discriminant"
    serves = SingleLabel

    def __init__(self, features: ViewFeatures) -> None:
        super().__init__(features)
        self._moments = Moments(self.space.points.__getitem__, features.weights)

    def fit(self, fold: TrainingFold) -> np.ndarray:
        sums = fold.weighed.T @ self.space.points[fold.rows]
        weights = discriminant(self._moments.scatter(fold), sums, fold.sizes, ENCODER_SHRINKAGE)
        weights[:-1] /= LINEAR_WEIGHT
        return np.pad(weights, ((len(self.space.landmarks), 0), (0, 0)))
