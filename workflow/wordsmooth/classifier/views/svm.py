"""SVMs, which differ in how they scale the features."""

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import presence, scale_columns, squared_lengths
from wordsmooth.classifier import defaults
from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.classifier.tasks.single_label import SingleLabel
from wordsmooth.classifier.views.view import (
    TrainingFold,
    View,
    ViewFeatures,
    log_lift,
    ngram_counts,
    per_class,
)
from wordsmooth.svm.joint import Design, fit_svm

# The SVMs' cost of an error, for rows of unit length.
SVM_C = 0.3
# Passes over the rows. Two lose accuracy, and more only cost time.
SVM_PASSES = 3


class Svm(View):
    """A class-balanced SVM."""

    name = "svm"

    def fit(self, fold: TrainingFold) -> np.ndarray:
        return self._fit(self.features.words.design, fold)

    def _fit(self, design: Design, fold: TrainingFold) -> np.ndarray:
        sizes = fold.sizes
        return fit_svm(
            design,
            fold.rows,
            fold.truth,
            row_weights=fold.weights,
            class_weights=sizes.sum() / len(sizes) / np.where(sizes > 0, sizes, 1),
            C=SVM_C,
            passes=SVM_PASSES,
            seed=self.features.seed,
        )


class ContrastSvm(Svm):
    """A class-balanced SVM, with each feature scaled by how unevenly it falls among the classes."""

    name = "contrast_svm"
    vote = defaults.WEAK_VOTE
    serves = SingleLabel

    def fit(self, fold: TrainingFold) -> np.ndarray:
        design = self.features.words.design
        by_term = _contrast(design.terms, per_class(presence(design.terms), fold))
        by_ngram = _contrast(design.parts, ngram_counts(self.features, fold))
        terms, parts = scale_columns(design.terms, by_term), scale_columns(design.parts, by_ngram)
        weights = self._fit(Design(terms, design.words, parts), fold)
        weights[:-1] *= np.concatenate([by_term, by_ngram])[:, None]
        return weights


def _contrast(matrix: sparse.csr_array, counts: sparse.csr_array) -> np.ndarray:
    """How far each column's most favoured class stands above its mean one, by these `counts`.

    They are factors under which the rows of the `matrix` keep their mean squared length.
    """
    lift = log_lift(counts)
    factors = (lift.max(axis=1).toarray() - lift.mean(axis=1)).astype(np.float32)
    before, after = (squared_lengths(matrix, f).sum() for f in (np.ones_like(factors), factors))
    return factors * float(np.sqrt(before / after)) if after else factors


# More passes than this fit random folds better, and new topics worse.
LABEL_SVM_PASSES = 4


class LabelSvm(View):
    """A term's scale is its departure from chance in the label, as in Wang and Manning's NBSVM.

    Most words of a text with several labels say nothing of any one of them.
    """

    name = "label_svm"
    serves = Multilabel
    vote = 1.0

    def __init__(self, features: ViewFeatures) -> None:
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
        table += defaults.SMOOTHING
        table /= expected + defaults.SMOOTHING
        np.square(np.log(table, out=table), out=table)
        variances[-1] = 1
        fitted = fit_svm(
            self._design,
            fold.rows,
            fold.truth,
            row_weights=fold.weights,
            class_weights=np.ones(classes),
            C=SVM_C,
            passes=LABEL_SVM_PASSES,
            seed=self.features.seed,
            variances=variances,
        )
        weights = self.features.words.design.zero_weights(classes)
        weights[: len(table)], weights[-1] = fitted[:-1] * self._factors[:, None], fitted[-1]
        return weights
