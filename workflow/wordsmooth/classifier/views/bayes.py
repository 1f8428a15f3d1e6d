"""Naive Bayes, on terms and on n-grams."""

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.tasks.single_label import SingleLabel
from wordsmooth.classifier.views.view import (
    TrainingFold,
    View,
    log_lift,
    ngram_counts,
    per_class,
)


class TermBayes(View):
    """Complement naive Bayes on words and pairs: a term counts by its rarity in other classes."""

    name = "term_bayes"
    relative = True

    def fit(self, fold: TrainingFold) -> np.ndarray:
        design, classes = self.features.words.design, self.features.classes
        mass = per_class(design.terms, fold)
        total = mass.sum(axis=1)
        smoothing = defaults.SMOOTHING * (1 + np.count_nonzero(total))
        other_classes_mass = total.sum(dtype=float) - mass.sum(axis=0) + smoothing
        # The table can take gigabytes, so every step works in place.
        weights = design.zero_weights(classes)
        table = weights[: design.term_count]
        mass.toarray(out=table)
        np.subtract(total[:, None] + defaults.SMOOTHING, table, out=table)
        table /= other_classes_mass
        np.negative(np.log(table, out=table), out=table)
        table[total == 0] = 0
        return weights


class SpellingBayes(View):
    """Naive Bayes on n-grams: the log of how much likelier each makes a class."""

    name = "spelling_bayes"
    vote = defaults.WEAK_VOTE
    relative = True
    serves = SingleLabel

    def fit(self, fold: TrainingFold) -> np.ndarray:
        design = self.features.words.design
        weights = design.zero_weights(self.features.classes)
        lift = log_lift(ngram_counts(self.features, fold))
        lift.toarray(out=weights[design.term_count : -1])
        return weights
