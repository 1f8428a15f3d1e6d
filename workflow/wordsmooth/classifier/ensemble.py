"""All the views of one training set, fitted to any subset of its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wordsmooth.classifier.design import build_design
from wordsmooth.classifier.encoder_view import EncoderView
from wordsmooth.classifier.views import Views
from wordsmooth.classifier.vocabulary import learn_vocabulary
from wordsmooth.classifier.word_space import word_space
from wordsmooth.errors import InputError
from wordsmooth.text.terms import count_terms

WORD_VIEWS = ("svm", "contrast_svm", "term_bayes", "spelling_bayes", "word_vectors")
SELF_TRAINED = "self_trained"
ENCODED = "encoder_kernel"

# Where the mix is drawn to: the words and the encoder count alike. Self-training gets only what
# validation gives it, since its worth depends on how much unlabelled text there is.
SHARES = dict.fromkeys(WORD_VIEWS, 0.2) | {ENCODED: 1.0, SELF_TRAINED: 0.0}

# Who labels the unlabelled texts. The vectors lead, because they have already seen them.
_TEACHERS = {"contrast_svm": 0.5, "spelling_bayes": 0.5, "word_vectors": 1.0}
_SAMPLE = 5000  # rows enough to measure the spread of a view's scores
# A worker holds one view's weights at a time. Fewer run at once if together they would pass this.
_WEIGHT_CELLS_AT_ONCE = 600_000_000


def centred(scores: np.ndarray) -> np.ndarray:
    return scores - scores.mean(axis=1, keepdims=True)


def _standardised(scores: np.ndarray) -> np.ndarray:
    scores = centred(scores)
    return scores / (scores.std() + 1e-9)


@dataclass(frozen=True)
class Ensemble:
    """The design's first rows are labelled by `truth`; the rest are `unlabelled`."""

    views: Views
    encoded: EncoderView | None
    truth: np.ndarray
    unlabelled: np.ndarray

    @property
    def names(self) -> list[str]:
        extra = [SELF_TRAINED] * bool(len(self.unlabelled)) + [ENCODED] * bool(self.encoded)
        return [*WORD_VIEWS, *extra]

    @property
    def halves(self) -> list[list[str]]:
        """The views in two lists that take about as long, and do not need each other."""
        teaching = [name for name in self.names if name in (*_TEACHERS, SELF_TRAINED)]
        return [[name for name in self.names if name not in teaching], teaching]

    def workers(self, jobs: int) -> int:
        """How many halves to fit at once."""
        design = self.views.design
        cells = (design.term_count + design.parts.shape[1]) * self.views.classes
        return max(1, min(jobs, _WEIGHT_CELLS_AT_ONCE // cells))

    def fit(self, half: list[str], rows: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        """Yield each view's name and weights, one at a time since they can be large."""
        truth = self.truth[rows]
        votes = np.zeros((len(self.unlabelled), self.views.classes), np.float32)
        for name in half:
            if name == SELF_TRAINED:
                weights = self._self_train(rows, votes)
            elif self.encoded and name == ENCODED:
                weights = self.encoded.fit(rows, truth)
            else:
                weights = getattr(self.views, name)(rows, truth)
            if name in _TEACHERS and len(votes):
                votes += _TEACHERS[name] * _standardised(
                    self.scores(name, self.unlabelled, weights)
                )
            yield name, weights
            del weights

    def scores(self, name: str, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        features = self.encoded if self.encoded and name == ENCODED else self.views.design
        return features.scores(rows, weights)

    def _self_train(self, rows: np.ndarray, votes: np.ndarray) -> np.ndarray:
        """Both naive Bayes views, also trained on the unlabelled rows as the teachers vote."""
        votes[:, np.bincount(self.truth[rows], minlength=self.views.classes) == 0] = -np.inf
        guesses = np.concatenate([self.truth[rows], votes.argmax(axis=1)])
        rows = np.concatenate([rows, self.unlabelled])
        by_terms, by_spelling = (
            view(rows, guesses) for view in (self.views.term_bayes, self.views.spelling_bayes)
        )
        for weights in (by_terms, by_spelling):
            weights /= centred(self.views.design.scores(rows[-_SAMPLE:], weights)).std() + 1e-3
        by_terms += by_spelling
        return by_terms


def prepare_ensemble(
    texts: Sequence[str], truth: np.ndarray, embeddings: np.ndarray | None, seed: int
) -> Ensemble:
    """Learn all that needs no labels. The `texts` past the end of `truth` are unlabelled."""
    classes = int(truth.max()) + 1
    terms = count_terms(texts)
    if not terms.word_counts.indptr[len(truth)]:
        raise InputError("None of the labelled texts has any words.")
    vocabulary = learn_vocabulary(terms, classes)
    design = build_design(terms, vocabulary)
    space = word_space(design.terms[:, : len(vocabulary.words)], seed)
    return Ensemble(
        Views(design, vocabulary, classes, *space, seed),
        None if embeddings is None else EncoderView(embeddings, classes, seed),
        truth,
        np.arange(len(truth), len(texts)),
    )
