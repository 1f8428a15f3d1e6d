"""Naive Bayes, on terms and on n-grams."""

import numpy as np

from wordsmooth.classifier.views.counts import log_lift, ngram_counts, per_class
from wordsmooth.classifier.views.view import Lesson, Material, View

_SMOOTHING = 0.3


class TermBayes(View):
    """Complement naive Bayes on words and pairs: a term counts by its rarity in other classes."""

    name = "term_bayes"
    relative = True

    def fit(self, lesson: Lesson) -> np.ndarray:
        design, classes = self.material.words.design, self.material.classes
        mass = per_class(design.terms, lesson)
        total = mass.sum(axis=1)
        smoothing = _SMOOTHING * (1 + np.count_nonzero(total))
        other_classes_mass = total.sum(dtype=float) - mass.sum(axis=0) + smoothing
        # The table can take gigabytes, so every step works in place.
        weights = design.zero_weights(classes)
        table = weights[: design.term_count]
        mass.toarray(out=table)
        np.subtract(total[:, None] + _SMOOTHING, table, out=table)
        table /= other_classes_mass
        np.negative(np.log(table, out=table), out=table)
        table[total == 0] = 0
        return weights


class SpellingBayes(View):
    """Naive Bayes on n-grams: the log of how much likelier each makes a class."""

    name = "spelling_bayes"
    vote = 0.5
    relative = True

    @classmethod
    def applies(cls, material: Material) -> bool:
        return not material.targets.several

    def fit(self, lesson: Lesson) -> np.ndarray:
        design = self.material.words.design
        weights = design.zero_weights(self.material.classes)
        lift = log_lift(ngram_counts(self.material, lesson), prior=0.5)
        lift.toarray(out=weights[design.term_count : -1])
        return weights
