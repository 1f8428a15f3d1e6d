"""Views that also train on the unlabelled rows, as the other views vote."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import centred
from wordsmooth.classifier import defaults
from wordsmooth.classifier.views.bayes import SpellingBayes, TermBayes
from wordsmooth.classifier.views.pretrained import Pretrained
from wordsmooth.classifier.views.svm import Svm
from wordsmooth.classifier.views.view import Features, TrainingFold, View


def _with_votes(fold: TrainingFold, features: Features, weight: float) -> TrainingFold:
    """The fold, and each unlabelled row with the classes that won its vote."""
    votes = np.where(fold.sizes > 0, fold.votes, -np.inf)
    guesses = features.task.pseudo_labels(votes, fold.sizes / fold.weights.sum())
    return replace(
        fold,
        rows=np.concatenate([fold.rows, features.unlabelled]),
        truth=sparse.vstack([fold.truth, guesses], "csr"),
        weights=np.concatenate([fold.weights, np.full(len(votes), weight)]),
    )


class Named(View):
    """It only votes. Its weights are its scores for every row."""

    name = "named"
    slow = True
    vote = defaults.NAMES_VOTE

    @classmethod
    def applies(cls, features: Features) -> bool:
        return bool(features.names and len(features.unlabelled))

    def fit(self, fold: TrainingFold) -> np.ndarray:
        assert self.features.names
        return self.features.names.chances(fold.rows, fold.truth)

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return weights[rows]


class SelfTrained(View):
    """Both naive Bayes views."""

    name = "self_trained"
    prior_weight = 0.0  # its worth depends on how much unlabelled text there is
    reads_votes = True
    relative = True

    @classmethod
    def applies(cls, features: Features) -> bool:
        return bool(len(features.unlabelled))

    def fit(self, fold: TrainingFold) -> np.ndarray:
        wider = _with_votes(fold, self.features, weight=1)
        by_terms, by_spelling = (v(self.features).fit(wider) for v in (TermBayes, SpellingBayes))
        for weights in (by_terms, by_spelling):
            weights /= (
                centred(self.scores(wider.rows[-defaults.ROWS_FOR_A_SPREAD :], weights)).std()
                + 1e-3
            )
        by_terms += by_spelling
        return by_terms


class Distilled(Svm):
    """An SVM that learns what an encoder or the names say of the unlabelled rows."""

    name = "distilled"
    prior_weight = defaults.DISTILLED_PRIOR_WEIGHT
    reads_votes = True

    @classmethod
    def applies(cls, features: Features) -> bool:
        return bool((features.encoded or features.names) and len(features.unlabelled))

    def fit(self, fold: TrainingFold) -> np.ndarray:
        return super().fit(_with_votes(fold, self.features, defaults.TAUGHT_WEIGHT))


class DistilledVectors(Pretrained):
    """The same on pretrained vectors, which carry it over to words that no row has."""

    name = "distilled_vectors"
    prior_weights = defaults.DISTILLED_VECTOR_PRIOR_WEIGHTS
    vote = 0.0
    optional = False  # the labelled rows alone cannot show what it adds
    reads_votes = True

    @classmethod
    def applies(cls, features: Features) -> bool:
        return Distilled.applies(features) and Pretrained.applies(features)

    def row_weights(self) -> np.ndarray:
        taught = np.full(len(self.features.unlabelled), defaults.TAUGHT_WEIGHT)
        return np.concatenate([self.features.weights, taught])

    def fit(self, fold: TrainingFold) -> np.ndarray:
        return super().fit(_with_votes(fold, self.features, defaults.TAUGHT_WEIGHT))
