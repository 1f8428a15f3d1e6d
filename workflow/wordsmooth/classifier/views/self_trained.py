"""Views that also train on the unlabelled rows, as the other views vote."""

from dataclasses import replace

import numpy as np

from wordsmooth.classifier.views.bayes import SpellingBayes, TermBayes
from wordsmooth.classifier.views.svm import Svm
from wordsmooth.classifier.views.view import Lesson, Material, View
from wordsmooth.matrices import centred

_SAMPLE = 5000  # rows enough to measure the spread of a view's scores


def _with_votes(lesson: Lesson, material: Material, weight: float) -> Lesson:
    """The lesson, and each unlabelled row with the class that won its vote."""
    taught = lesson.sizes(material.classes) > 0
    guesses = np.where(taught, lesson.votes, -np.inf).argmax(axis=1)
    return replace(
        lesson,
        rows=np.concatenate([lesson.rows, material.unlabelled]),
        truth=np.concatenate([lesson.truth, guesses]),
        weights=np.concatenate([lesson.weights, np.full(len(guesses), weight)]),
    )


class SelfTrained(View):
    """Both naive Bayes views."""

    name = "self_trained"
    share = 0.0  # its worth depends on how much unlabelled text there is
    reads_votes = True

    @classmethod
    def applies(cls, material: Material) -> bool:
        return bool(len(material.unlabelled))

    def fit(self, lesson: Lesson) -> np.ndarray:
        wider = _with_votes(lesson, self.material, weight=1)
        by_terms, by_spelling = (v(self.material).fit(wider) for v in (TermBayes, SpellingBayes))
        for weights in (by_terms, by_spelling):
            weights /= centred(self.scores(wider.rows[-_SAMPLE:], weights)).std() + 1e-3
        by_terms += by_spelling
        return by_terms


class Distilled(Svm):
    """An SVM that learns what an encoder says of the unlabelled rows."""

    name = "distilled"
    share = 1.0  # as much as the encoder would have had
    reads_votes = True

    @classmethod
    def applies(cls, material: Material) -> bool:
        return bool(material.encoded and len(material.unlabelled))

    def fit(self, lesson: Lesson) -> np.ndarray:
        return super().fit(_with_votes(lesson, self.material, weight=0.5))
