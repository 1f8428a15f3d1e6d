"""A discriminant on word vectors that are learned from the training texts."""

import numpy as np

from wordsmooth.classifier.views.cooccurrence import cooccurrence_vectors
from wordsmooth.classifier.views.counts import per_class
from wordsmooth.classifier.views.discriminant import Moments, discriminant
from wordsmooth.classifier.views.view import Lesson, Material, View
from wordsmooth.matrices import scale_rows

_SHRINKAGE = 0.3


class WordVectors(View):
    """A text is the tf-idf-weighted mean of its words' vectors.

    Each word carries the intercept, so a text with no such words gets no vote from this view.
    """

    name = "word_vectors"
    vote = 1.0  # the most, because the vectors have already seen the unlabelled texts
    relative = True

    def __init__(self, material: Material) -> None:
        super().__init__(material)
        words = material.words.design.terms[:, : len(material.words.vocabulary.words)]
        self._columns, self._vectors = cooccurrence_vectors(words, material.seed)
        words = words[: len(material.weights)][:, self._columns]
        self._words = scale_rows(words, 1 / np.maximum(words.sum(axis=1), 1e-9))
        shares, vectors = self._words, self._vectors  # so that `Moments` does not keep `self` alive
        # A text is a point of each of its classes.
        weights = material.weights * material.label_counts
        self._moments = Moments(lambda rows: shares[rows] @ vectors, weights)

    def fit(self, lesson: Lesson) -> np.ndarray:
        design, classes = self.material.words.design, self.material.classes
        sums = per_class(self._words, lesson).T @ self._vectors
        fitted = discriminant(self._moments.scatter(lesson), sums, lesson.sizes, _SHRINKAGE)
        weights = design.zero_weights(classes)
        weights[self._columns] = self._vectors @ fitted[:-1] + fitted[-1]
        return weights
