"""Both naive Bayes views, also trained on the unlabelled rows as the other views vote."""

from dataclasses import replace

import numpy as np

from wordsmooth.classifier.views.bayes import SpellingBayes, TermBayes
from wordsmooth.classifier.views.view import Lesson, Material, View
from wordsmooth.matrices import centred

_SAMPLE = 5000  # rows enough to measure the spread of a view's scores


class SelfTrained(View):
    name = "self_trained"
    share = 0.0  # its worth depends on how much unlabelled text there is
    reads_votes = True

    @classmethod
    def applies(cls, material: Material) -> bool:
        return bool(len(material.unlabelled))

    def fit(self, lesson: Lesson) -> np.ndarray:
        taught = np.bincount(lesson.truth, minlength=self.material.classes) > 0
        guesses = np.where(taught, lesson.votes, -np.inf).argmax(axis=1)
        wider = replace(
            lesson,
            rows=np.concatenate([lesson.rows, self.material.unlabelled]),
            truth=np.concatenate([lesson.truth, guesses]),
            weights=np.concatenate([lesson.weights, np.ones(len(guesses))]),
        )
        by_terms, by_spelling = (v(self.material).fit(wider) for v in (TermBayes, SpellingBayes))
        for weights in (by_terms, by_spelling):
            weights /= centred(self.scores(wider.rows[-_SAMPLE:], weights)).std() + 1e-3
        by_terms += by_spelling
        return by_terms
