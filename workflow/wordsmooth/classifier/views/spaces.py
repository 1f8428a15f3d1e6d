"""The features that views are linear in. The summed weights of a space are one part of a model."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from scipy import sparse

from wordsmooth.classifier.model.encoder import EncoderSource
from wordsmooth.classifier.model.head import EncoderHead, head_scores
from wordsmooth.classifier.model.tables import fold_tables
from wordsmooth.classifier.model.vocabulary import Vocabulary, spelling_counts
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
    """Words, pairs and n-grams. Any number of views here predict at the cost of one."""

    design: Design
    vocabulary: Vocabulary

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return self.design.scores(rows, weights)

    def stored(self, weights: np.ndarray) -> dict[str, Any]:
        return {"vocabulary": self.vocabulary, "tables": fold_tables(weights, self.vocabulary)}


class EncoderSpace:
    """The likeness of each labelled text's embedding to those of some landmark texts."""

    def __init__(self, source: EncoderSource, embeddings: np.ndarray, seed: int) -> None:
        self.source, self.embeddings = source, embeddings
        order = np.random.default_rng(seed).permutation(len(embeddings))
        self.landmarks = embeddings[order[:_MOST_LANDMARKS]]

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return head_scores(self.embeddings[rows], self.landmarks, weights)

    def stored(self, weights: np.ndarray) -> dict[str, Any]:
        return {"head": EncoderHead(self.source, self.landmarks, centred(weights))}


def build_design(terms: Terms, vocabulary: Vocabulary) -> Design:
    words, pairs = vocabulary.locate(terms)
    blocks = [
        block[:, np.argsort(ours)[np.count_nonzero(ours < 0) :]]
        for block, ours in zip(vocabulary.weigh(terms, words, pairs), (words, pairs), strict=True)
    ]
    parts, lengths = vocabulary.spell(terms.words)
    return Design(sparse.hstack(blocks, format="csr"), spelling_counts(terms, lengths), parts)
