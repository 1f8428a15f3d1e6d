"""A discriminant on word vectors that are learned from which words share texts."""

import numpy as np

from wordsmooth.arrays.matrices import scale_rows, unit_rows
from wordsmooth.classifier.views.text_map import latent_axes
from wordsmooth.classifier.views.view import Moments, TrainingFold, View, ViewFeatures, per_class

# Shrinkage of the covariance, which few rows estimate poorly.
DISCRIMINANT_SHRINKAGE = 0.3


class WordVectorDiscriminant(View):
    """A text is the tf-idf-weighted mean of its words' vectors.

    Each word carries the intercept, so a text with no such words gets no vote from this view.
    """

    name = "word_vectors"
    vote = 1.0
    relative = True

    def __init__(self, features: ViewFeatures) -> None:
        super().__init__(features)
        words = features.words.design.terms[:, : len(features.words.vocabulary.words)]
        self._columns, values, axes = latent_axes(words, features.seed)
        self._vectors = unit_rows(axes * np.sqrt(values))
        words = words[: len(features.weights)][:, self._columns]
        self._words = scale_rows(words, 1 / np.maximum(words.sum(axis=1), 1e-9))
        shares, vectors = self._words, self._vectors  # so that `Moments` does not keep `self` alive
        # A text is a point of each of its classes.
        weights = features.weights * features.label_counts
        self._moments = Moments(lambda rows: shares[rows] @ vectors, weights)

    @classmethod
    def applies(cls, features: ViewFeatures) -> bool:
        """With labelled texts alone it adds nothing, even when topics shift."""
        return bool(len(features.unlabelled))

    def fit(self, fold: TrainingFold) -> np.ndarray:
        design, classes = self.features.words.design, self.features.classes
        sums = per_class(self._words, fold).T @ self._vectors
        fitted = discriminant(self._moments.scatter(fold), sums, fold.sizes, DISCRIMINANT_SHRINKAGE)
        weights = design.zero_weights(classes)
        weights[self._columns] = self._vectors @ fitted[:-1] + fitted[-1]
        return weights


def discriminant(
    scatter: np.ndarray, sums: np.ndarray, sizes: np.ndarray, shrinkage: float
) -> np.ndarray:
    """Weights for equally likely classes: (size + 1, classes), with the intercepts last.

    `sums` has shape (classes, size), and `sizes` is each class's total weight.
    """
    means, scatter = sums / np.maximum(sizes, 1e-9)[:, None], scatter / sizes.sum()
    within = scatter - (means.T * sizes) @ means / sizes.sum()
    # Shrink by the total variance: with one row to a class, there is none within classes.
    ridge = shrinkage * np.trace(scatter) / len(scatter) + 1e-6
    weights = np.linalg.solve(within + ridge * np.eye(len(within)), means.T)
    return np.vstack([weights, -0.5 * np.sum(means.T * weights, axis=0)]).astype(np.float32)
