"""Views that also train on the unlabelled rows, as the other views vote."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import centred
from wordsmooth.classifier import defaults
from wordsmooth.classifier.views.bayes import SpellingBayes, TermBayes
from wordsmooth.classifier.views.pretrained import Pretrained
from wordsmooth.classifier.views.svm import Svm
from wordsmooth.classifier.views.view import TrainingFold, View, ViewFeatures


def _with_votes(fold: TrainingFold, features: ViewFeatures) -> TrainingFold:
    """The fold, and each unlabelled row with the classes that won its vote."""
    votes = np.where(fold.sizes > 0, fold.votes, -np.inf)
    labels = features.task.pseudo_labels(votes, fold.sizes / fold.weights.sum())
    return replace(
        fold,
        rows=np.concatenate([fold.rows, features.unlabelled]),
        truth=sparse.vstack([fold.truth, labels], "csr"),
        weights=np.concatenate([fold.weights, np.ones(len(votes))]),
    )


class Named(View):
    """The vote of the classes' names. In place of weights, it has its scores for every row."""

    name = "named"
    slow = True
    vote = defaults.TEACHER_VOTE

    @classmethod
    def applies(cls, features: ViewFeatures) -> bool:
        return bool(features.names and len(features.unlabelled))

    def fit(self, fold: TrainingFold) -> np.ndarray:
        assert self.features.names
        names, places, given = self.features.names
        fold = fold.among(given)
        return names.chances(places[fold.rows], fold.truth)[places]

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return weights[rows]


class SelfTrained(View):
    """The sum of both naive Bayes views, fitted to the pseudo-labelled rows too."""

    name = "self_trained"
    prior_weight = 0.0  # its worth depends on how much unlabelled text there is
    reads_votes = True
    relative = True

    @classmethod
    def applies(cls, features: ViewFeatures) -> bool:
        return bool(len(features.unlabelled))

    def fit(self, fold: TrainingFold) -> np.ndarray:
        wider = _with_votes(fold, self.features)
        by_terms, by_spelling = (v(self.features).fit(wider) for v in (TermBayes, SpellingBayes))
        sample = wider.rows[-defaults.SAMPLE_ROWS :]
        for weights in (by_terms, by_spelling):
            weights /= centred(self.scores(sample, weights)).std() + 1e-3
        by_terms += by_spelling
        return by_terms


class Distilled(Svm):
    """An SVM that learns what an encoder or the names say of the unlabelled rows."""

    name = "distilled"
    prior_weight = defaults.PRETRAINED_PRIOR_WEIGHT
    reads_votes = True

    @classmethod
    def applies(cls, features: ViewFeatures) -> bool:
        return bool((features.encoded or features.names) and len(features.unlabelled))

    def fit(self, fold: TrainingFold) -> np.ndarray:
        return super().fit(_with_votes(fold, self.features))


class DistilledVectors(Pretrained):
    """A ridge regression on pretrained vectors that learns what an encoder or the names say.

    The vectors carry that over to words that no row has.
    """

    name = "distilled_vectors"
    vote = 0.0
    english = False  # its teacher may know other languages
    reads_votes = True

    @classmethod
    def applies(cls, features: ViewFeatures) -> bool:
        return Distilled.applies(features) and Pretrained.applies(features)

    def fit(self, fold: TrainingFold) -> np.ndarray:
        return super().fit(_with_votes(fold, self.features))
