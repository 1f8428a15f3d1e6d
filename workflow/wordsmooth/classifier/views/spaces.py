"""The features that views are linear in. The summed weights of a space are one part of a model."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pyarrow as pa
from scipy import sparse

from wordsmooth.classifier.model.encoder import EncoderSource
from wordsmooth.classifier.model.head import EncoderHead
from wordsmooth.classifier.model.tables import fold_tables
from wordsmooth.classifier.model.vocabulary import Vocabulary, learn_vocabulary, spelling_counts
from wordsmooth.matrices import centred
from wordsmooth.svm.design import Design
from wordsmooth.text.terms import Terms

_MOST_LANDMARKS = 4000


class Space(Protocol):
    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Shape (rows, classes), from weights whose last row is the intercepts."""

    def stored(self, weights: np.ndarray) -> dict[str, Any]:
        """The fields of a `Model` that hold these weights."""


@dataclass(frozen=True, eq=False)
class WordSpace:
    """Words, pairs and n-grams. Any number of views here predict at the cost of one.

    `spelled` has the vocabulary's words, which a model does not keep.
    """

    design: Design
    vocabulary: Vocabulary
    spelled: pa.Array

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return self.design.scores(rows, weights)

    def stored(self, weights: np.ndarray) -> dict[str, Any]:
        return {
            "vocabulary": self.vocabulary,
            "tables": fold_tables(weights, self.vocabulary, self.spelled),
        }


class EncoderSpace:
    """The likeness of each labelled text's embedding to those of some landmark texts."""

    def __init__(self, source: EncoderSource, embeddings: np.ndarray, seed: int) -> None:
        self.source, self.embeddings = source, embeddings
        order = np.random.default_rng(seed).permutation(len(embeddings))
        self.landmarks = embeddings[order[:_MOST_LANDMARKS]]

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return EncoderHead(self.source, self.landmarks, weights).scores(self.embeddings[rows])

    def stored(self, weights: np.ndarray) -> dict[str, Any]:
        return {"head": EncoderHead(self.source, self.landmarks, centred(weights))}


def word_space(terms: Terms, classes: int) -> WordSpace:
    vocabulary = learn_vocabulary(terms, classes)
    words, pairs = vocabulary.locate(terms)
    by_word, by_pair = vocabulary.weigh(terms, words, pairs)
    blocks = by_word[:, _in_order(words)], by_pair[:, _in_order(pairs)]
    parts, lengths = vocabulary.spell(terms.words)
    design = Design(sparse.hstack(blocks, format="csr"), spelling_counts(terms, lengths), parts)
    return WordSpace(design, vocabulary, terms.words.take(_in_order(words)))


def _in_order(located: np.ndarray) -> np.ndarray:
    """The positions of the entries that the vocabulary has, in the vocabulary's order."""
    return np.argsort(located)[np.count_nonzero(located < 0) :]
