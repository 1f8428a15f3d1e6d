"""An SVM for each of several labels, on the words and pairs as that label sees them."""

import numpy as np
from scipy import sparse

from wordsmooth.classifier.views.counts import per_class
from wordsmooth.classifier.views.view import Lesson, Material, View
from wordsmooth.matrices import presence, scale_columns, squared_lengths
from wordsmooth.svm.design import Design
from wordsmooth.svm.joint import fit_svm

_C, _PASSES = 0.3, 4
_PRIOR, _LEAST_SCALE = 0.5, 0.05


class LabelSvm(View):
    """A term's scale is its departure from chance in the label, as in Wang and Manning's NBSVM.

    Most words of a text with several labels say nothing of any one of them.
    """

    name = "label_svm"
    share = 0.6
    vote = 1.0

    def __init__(self, material: Material) -> None:
        super().__init__(material)
        terms, known = material.words.design.terms, material.words.vocabulary
        # That scale takes the place of the idf.
        factors = 1 / np.concatenate([known.word_weights[:-1], known.pair_weights[:-1]])
        self._factors = factors / np.sqrt(max(squared_lengths(terms, factors).mean(), 1e-12))
        none = sparse.csr_array((terms.shape[0], 0), dtype=np.float32)
        self._design = Design(scale_columns(terms, self._factors), none, none[:0])

    @classmethod
    def applies(cls, material: Material) -> bool:
        return material.targets.several

    def fit(self, lesson: Lesson) -> np.ndarray:
        classes, terms = self.material.classes, presence(self._design.terms)
        overall = (lesson.weights @ terms[lesson.rows]).astype(np.float32)
        variances = self._design.zero_weights(classes)
        table = per_class(terms, lesson).toarray(out=variances[:-1])
        expected = np.outer(overall, table.sum(axis=0) / (overall.sum() + 1e-9))
        table += _PRIOR
        table /= expected + _PRIOR
        np.square(np.abs(np.log(table, out=table), out=table) + _LEAST_SCALE, out=table)
        variances[-1] = 1
        fitted = fit_svm(
            self._design,
            lesson.rows,
            lesson.truth,
            row_weights=lesson.weights,
            class_weights=np.ones(classes),
            C=_C,
            passes=_PASSES,
            seed=self.material.seed,
            variances=variances,
        )
        weights = self.material.words.design.zero_weights(classes)
        weights[: len(table)], weights[-1] = fitted[:-1] * self._factors[:, None], fitted[-1]
        return weights
