"""Class-balanced SVMs, which differ in how they scale the features."""

from abc import abstractmethod

import numpy as np
from scipy import sparse

from wordsmooth.classifier.views.counts import log_lift, ngram_counts, per_class
from wordsmooth.classifier.views.view import Lesson, Material, View
from wordsmooth.matrices import presence, scale_columns, squared_lengths
from wordsmooth.svm.design import Design
from wordsmooth.svm.joint import fit_svm

_C = 0.3
_PASSES = 3


class _ScaledSvm(View):
    """An SVM on scaled columns, with the scales folded back into its weights."""

    @abstractmethod
    def scales(self, lesson: Lesson) -> tuple[np.ndarray, np.ndarray]:
        """A factor for each term, and one for each n-gram."""

    def fit(self, lesson: Lesson) -> np.ndarray:
        design, classes = self.material.words.design, self.material.classes
        by_term, by_ngram = self.scales(lesson)
        by_term, by_ngram = (
            _keep_length(design.terms, by_term),
            _keep_length(design.parts, by_ngram),
        )
        terms, parts = scale_columns(design.terms, by_term), scale_columns(design.parts, by_ngram)
        sizes = lesson.sizes
        weights = fit_svm(
            Design(terms, design.words, parts),
            lesson.rows,
            lesson.truth,
            row_weights=lesson.weights,
            class_weights=sizes.sum() / classes / np.where(sizes > 0, sizes, 1),
            C=_C,
            passes=_PASSES,
            seed=self.material.seed,
        )
        weights[:-1] *= np.concatenate([by_term, by_ngram])[:, None]
        return weights


class Svm(_ScaledSvm):
    """A mild idf, so that it can lean on common words and on word order."""

    name = "svm"

    def scales(self, lesson: Lesson) -> tuple[np.ndarray, np.ndarray]:
        known = self.material.words.vocabulary
        by_word, by_pair, by_ngram = (
            weights[:-1] ** -0.5
            for weights in (known.word_weights, known.pair_weights, known.ngram_weights)
        )
        return np.concatenate([by_word, 1.2 * by_pair]), by_ngram


class ContrastSvm(_ScaledSvm):
    """Each feature weighs by how unevenly it falls among the classes."""

    name = "contrast_svm"
    vote = 0.5

    @classmethod
    def applies(cls, material: Material) -> bool:
        return not material.targets.several

    def scales(self, lesson: Lesson) -> tuple[np.ndarray, np.ndarray]:
        terms = presence(self.material.words.design.terms)
        by_term = _contrast(per_class(terms, lesson))
        return by_term, _contrast(ngram_counts(self.material, lesson))


def _contrast(counts: sparse.csr_array) -> np.ndarray:
    """How far each feature's most favoured class stands above its mean one. Shape (features,)."""
    lift = log_lift(counts, 0.25)
    return (lift.max(axis=1).toarray() - lift.mean(axis=1)).astype(np.float32)


def _keep_length(matrix: sparse.csr_array, factors: np.ndarray) -> np.ndarray:
    """Column `factors`, rescaled so that the rows keep their mean squared length."""
    before, after = (squared_lengths(matrix, f).sum() for f in (np.ones_like(factors), factors))
    return factors * float(np.sqrt(before / after)) if after else factors
