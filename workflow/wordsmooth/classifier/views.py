"""The views: models that err differently, and are all linear in one design.

Each takes training rows and their classes, and returns weights for `Design.scores`. So any
weighted sum of views is one set of tables, and predicting costs the same as with one view.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wordsmooth.classifier.discriminant import discriminant
from wordsmooth.classifier.vocabulary import Vocabulary
from wordsmooth.matrices import one_hot, presence, scale_columns, scale_rows, squared_lengths
from wordsmooth.svm.design import Design
from wordsmooth.svm.joint import fit_svm

_C = 0.3
_PASSES = 3
_SMOOTHING = 0.3


@dataclass(frozen=True)
class Views:
    """`vectors` belong to the term columns `vector_columns`."""

    design: Design
    vocabulary: Vocabulary
    classes: int
    vector_columns: np.ndarray
    vectors: np.ndarray
    seed: int

    def svm(self, rows: np.ndarray, truth: np.ndarray) -> np.ndarray:
        """An SVM with a mild idf, so that it can lean on common words and on word order."""
        by_word, by_pair, by_part = (
            weights[:-1] ** -0.5
            for weights in (
                self.vocabulary.word_weights,
                self.vocabulary.pair_weights,
                self.vocabulary.ngram_weights,
            )
        )
        return self._scaled_svm(np.concatenate([by_word, 1.2 * by_pair]), by_part, rows, truth)

    def contrast_svm(self, rows: np.ndarray, truth: np.ndarray) -> np.ndarray:
        """An SVM with each feature weighed by how unevenly it falls among the classes."""
        by_term = _contrast(self._per_class(presence(self.design.terms), rows, truth))
        return self._scaled_svm(by_term, _contrast(self._ngram_counts(rows, truth)), rows, truth)

    def term_bayes(self, rows: np.ndarray, truth: np.ndarray) -> np.ndarray:
        """Complement naive Bayes on words and pairs: a term counts by its rarity elsewhere."""
        weights = self.design.zero_weights(self.classes)
        mass = self._per_class(self.design.terms, rows, truth)
        table, total = weights[: self.design.term_count], mass.sum(axis=1)
        mass.toarray(out=table)
        np.subtract(total[:, None] + _SMOOTHING, table, out=table)
        table /= (
            total.sum(dtype=float) - mass.sum(axis=0) + _SMOOTHING * (1 + np.count_nonzero(total))
        )
        np.negative(np.log(table, out=table), out=table)
        table[total == 0] = 0
        return weights

    def spelling_bayes(self, rows: np.ndarray, truth: np.ndarray) -> np.ndarray:
        """Naive Bayes on n-grams: the log of how much likelier each makes a class."""
        weights = self.design.zero_weights(self.classes)
        _log_lift(self._ngram_counts(rows, truth), 0.5).toarray(
            out=weights[self.design.term_count : -1]
        )
        return weights

    def word_vectors(self, rows: np.ndarray, truth: np.ndarray) -> np.ndarray:
        """A discriminant on the tf-idf-weighted mean of the words' vectors.

        Each word carries the intercept, so a text with no such words gets no vote from this view.
        """
        weights = self.design.zero_weights(self.classes)
        words = self.design.terms[rows][:, self.vector_columns]
        means = scale_rows(words, 1 / np.maximum(words.sum(axis=1), 1e-9)) @ self.vectors
        fitted = discriminant(means, truth, self.classes)
        weights[self.vector_columns] = self.vectors @ fitted[:-1] + fitted[-1]
        return weights

    def _scaled_svm(
        self, by_term: np.ndarray, by_part: np.ndarray, rows: np.ndarray, truth: np.ndarray
    ) -> np.ndarray:
        """A class-balanced SVM on scaled columns, with the scales folded back into its weights."""
        design = self.design
        by_term, by_part = _keep_length(design.terms, by_term), _keep_length(design.parts, by_part)
        terms, parts = scale_columns(design.terms, by_term), scale_columns(design.parts, by_part)
        balance = len(rows) / self.classes / np.bincount(truth, minlength=self.classes).clip(1)
        scaled = Design(terms, design.words, parts)
        weights = fit_svm(
            scaled, rows, truth, class_weights=balance, C=_C, passes=_PASSES, seed=self.seed
        )
        weights[:-1] *= np.concatenate([by_term, by_part])[:, None]
        return weights

    def _per_class(
        self, matrix: sparse.csr_array, rows: np.ndarray, truth: np.ndarray
    ) -> sparse.csr_array:
        """Each column's sum over each class's rows. Shape (columns, classes)."""
        return sparse.csr_array((one_hot(truth, self.classes).T.tocsr() @ matrix[rows]).T)

    def _ngram_counts(self, rows: np.ndarray, truth: np.ndarray) -> sparse.csr_array:
        by_word = self._per_class(presence(self.design.words), rows, truth)
        return presence(self.design.parts).T.tocsr() @ by_word


def _log_lift(counts: sparse.csr_array, prior: float) -> sparse.csr_array:
    """log P(class | feature) / P(class), plus a constant per feature. `prior` is a count."""
    mass = counts.sum(axis=0) + 1
    lift = scale_columns(counts, mass.mean() / (prior * mass))
    lift.data = np.log1p(lift.data)
    return lift


def _contrast(counts: sparse.csr_array) -> np.ndarray:
    """How far each feature's most favoured class stands above its mean one. Shape (features,)."""
    lift = _log_lift(counts, 0.25)
    return (lift.max(axis=1).toarray() - lift.mean(axis=1)).astype(np.float32)


def _keep_length(matrix: sparse.csr_array, factors: np.ndarray) -> np.ndarray:
    """Column `factors`, rescaled so that the rows keep their mean squared length."""
    before, after = (squared_lengths(matrix, f).sum() for f in (np.ones_like(factors), factors))
    return factors * float(np.sqrt(before / after)) if after else factors
