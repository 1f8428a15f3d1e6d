"""Views that also train on the unlabelled rows, as the other views vote."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from wordsmooth.classifier.views.bayes import SpellingBayes, TermBayes
from wordsmooth.classifier.views.pretrained import Pretrained
from wordsmooth.classifier.views.svm import Svm
from wordsmooth.classifier.views.view import Lesson, Material, View
from wordsmooth.matrices import centred, one_hot

_TAUGHT_WEIGHT = 0.5  # of an unlabelled row that an encoder voted on
_SAMPLE = 5000  # rows enough to measure the spread of a view's scores


def _with_votes(lesson: Lesson, material: Material, weight: float) -> Lesson:
    """The lesson, and each unlabelled row with the class that won its vote.

    With several labels, each goes to the rows that most favour it, in the share that it has.
    """
    votes = np.where(lesson.sizes > 0, lesson.votes, -np.inf)
    if material.targets.several:
        others = np.rint(len(votes) * (1 - lesson.sizes / lesson.weights.sum())).astype(int)
        highest_other = np.sort(votes, axis=0)[(others - 1).clip(0), np.arange(material.classes)]
        guesses = sparse.csr_array(votes > highest_other, dtype=np.float32)
    else:
        guesses = one_hot(votes.argmax(axis=1), material.classes)
    return replace(
        lesson,
        rows=np.concatenate([lesson.rows, material.unlabelled]),
        truth=sparse.vstack([lesson.truth, guesses], "csr"),
        weights=np.concatenate([lesson.weights, np.full(len(votes), weight)]),
    )


class SelfTrained(View):
    """Both naive Bayes views."""

    name = "self_trained"
    share = 0.0  # its worth depends on how much unlabelled text there is
    reads_votes = True
    relative = True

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
        return super().fit(_with_votes(lesson, self.material, _TAUGHT_WEIGHT))


class DistilledVectors(Pretrained):
    """The same on pretrained vectors, which carry it over to words that no row has."""

    name = "distilled_vectors"
    shares = (0.7, 0.4)
    vote = 0.0
    optional = False  # the labelled rows alone cannot show what it adds
    reads_votes = True

    @classmethod
    def applies(cls, material: Material) -> bool:
        return Distilled.applies(material) and Pretrained.applies(material)

    def row_weights(self) -> np.ndarray:
        taught = np.full(len(self.material.unlabelled), _TAUGHT_WEIGHT)
        return np.concatenate([self.material.weights, taught])

    def fit(self, lesson: Lesson) -> np.ndarray:
        return super().fit(_with_votes(lesson, self.material, _TAUGHT_WEIGHT))
