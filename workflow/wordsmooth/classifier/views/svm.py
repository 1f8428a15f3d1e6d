"""SVMs, which differ in how they scale the features."""

from abc import abstractmethod

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import presence, scale_columns, squared_lengths
from wordsmooth.classifier import defaults
from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.classifier.tasks.single_label import SingleLabel
from wordsmooth.classifier.views.view import (
    Features,
    TrainingFold,
    View,
    log_lift,
    ngram_counts,
    per_class,
)
from wordsmooth.svm.joint import Design, fit_svm


class _ScaledSvm(View):
    """A class-balanced SVM on scaled columns, with the scales folded back into its weights."""

    @abstractmethod
    def scales(self, fold: TrainingFold) -> tuple[np.ndarray, np.ndarray]:
        """A factor for each term, and one for each n-gram."""

    def fit(self, fold: TrainingFold) -> np.ndarray:
        design, classes = self.features.words.design, self.features.classes
        by_term, by_ngram = self.scales(fold)
        by_term, by_ngram = (
            _keep_length(design.terms, by_term),
            _keep_length(design.parts, by_ngram),
        )
        terms, parts = scale_columns(design.terms, by_term), scale_columns(design.parts, by_ngram)
        sizes = fold.sizes
        weights = fit_svm(
            Design(terms, design.words, parts),
            fold.rows,
            fold.truth,
            row_weights=fold.weights,
            class_weights=sizes.sum() / classes / np.where(sizes > 0, sizes, 1),
            C=defaults.SVM_C,
            passes=defaults.SVM_PASSES,
            seed=self.features.seed,
        )
        weights[:-1] *= np.concatenate([by_term, by_ngram])[:, None]
        return weights


class Svm(_ScaledSvm):
    """A mild idf, so that it can lean on common words and on word order."""

    name = "svm"

    def scales(self, fold: TrainingFold) -> tuple[np.ndarray, np.ndarray]:
        known = self.features.words.vocabulary
        by_word, by_pair, by_ngram = (
            weights[:-1] ** defaults.SVM_IDF_POWER
            for weights in (known.word_weights, known.pair_weights, known.ngram_weights)
        )
        return np.concatenate([by_word, defaults.SVM_PAIR_WEIGHT * by_pair]), by_ngram


class ContrastSvm(_ScaledSvm):
    """Each feature weighs by how unevenly it falls among the classes."""

    name = "contrast_svm"
    vote = defaults.WEAK_VOTE
    serves = SingleLabel

    def scales(self, fold: TrainingFold) -> tuple[np.ndarray, np.ndarray]:
        terms = presence(self.features.words.design.terms)
        by_term = _contrast(per_class(terms, fold))
        return by_term, _contrast(ngram_counts(self.features, fold))


def _contrast(counts: sparse.csr_array) -> np.ndarray:
    """How far each feature's most favoured class stands above its mean one. Shape (features,)."""
    lift = log_lift(counts, defaults.CONTRAST_PRIOR)
    return (lift.max(axis=1).toarray() - lift.mean(axis=1)).astype(np.float32)


def _keep_length(matrix: sparse.csr_array, factors: np.ndarray) -> np.ndarray:
    """Column `factors`, rescaled so that the rows keep their mean squared length."""
    before, after = (squared_lengths(matrix, f).sum() for f in (np.ones_like(factors), factors))
    return factors * float(np.sqrt(before / after)) if after else factors


class LabelSvm(View):
    """A term's scale is its departure from chance in the label, as in Wang and Manning's NBSVM.

    Most words of a text with several labels say nothing of any one of them.
    """

    name = "label_svm"
    serves = Multilabel
    prior_weight = defaults.LABEL_SVM_PRIOR_WEIGHT
    vote = defaults.STRONG_VOTE

    def __init__(self, features: Features) -> None:
        super().__init__(features)
        terms, known = features.words.design.terms, features.words.vocabulary
        # That scale takes the place of the idf.
        factors = 1 / np.concatenate([known.word_weights[:-1], known.pair_weights[:-1]])
        self._factors = factors / np.sqrt(max(squared_lengths(terms, factors).mean(), 1e-12))
        none = sparse.csr_array((terms.shape[0], 0), dtype=np.float32)
        self._design = Design(scale_columns(terms, self._factors), none, none[:0])

    def fit(self, fold: TrainingFold) -> np.ndarray:
        classes, terms = self.features.classes, presence(self._design.terms)
        overall = (fold.weights @ terms[fold.rows]).astype(np.float32)
        variances = self._design.zero_weights(classes)
        table = per_class(terms, fold).toarray(out=variances[:-1])
        expected = np.outer(overall, table.sum(axis=0) / (overall.sum() + 1e-9))
        table += defaults.LABEL_SVM_PRIOR
        table /= expected + defaults.LABEL_SVM_PRIOR
        np.square(
            np.abs(np.log(table, out=table), out=table) + defaults.LABEL_SVM_LEAST_SCALE, out=table
        )
        variances[-1] = 1
        fitted = fit_svm(
            self._design,
            fold.rows,
            fold.truth,
            row_weights=fold.weights,
            class_weights=np.ones(classes),
            C=defaults.SVM_C,
            passes=defaults.LABEL_SVM_PASSES,
            seed=self.features.seed,
            variances=variances,
        )
        weights = self.features.words.design.zero_weights(classes)
        weights[: len(table)], weights[-1] = fitted[:-1] * self._factors[:, None], fitted[-1]
        return weights
