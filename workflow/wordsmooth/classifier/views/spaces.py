"""The features that views are linear in. The summed weights of a space are one part of a model."""

from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np
import pyarrow as pa
from scipy import sparse

from wordsmooth.arrays.matrices import from_entries
from wordsmooth.classifier.model.scorers import PieceList, PieceTables, Scorer, Tables, stored
from wordsmooth.classifier.model.vocabulary import Vocabulary, learn_vocabulary, unit_counts
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.svm.joint import Design
from wordsmooth.text.hashes import word_hashes
from wordsmooth.text.terms import Terms
from wordsmooth.vectors.wordllama import lower_case_pieces


class Space(Protocol):
    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Shape (rows, classes), from weights whose last row is the intercepts."""

    def scorer(self, weights: np.ndarray) -> Scorer:
        """The part of a model that scores new texts by these weights."""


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

    def scorer(self, weights: np.ndarray) -> Scorer:
        return Tables.of(weights, self.vocabulary, self.spelled)


class PieceSpace:
    """The pieces of each text's words, in a pretrained vocabulary that has a vector for each.

    A text's point is the sum of those vectors, at about unit length.
    """

    def __init__(self, terms: Terms, spelled: pa.Array) -> None:
        self.pieces, self.vectors = piece_list()
        self._spelled, cut = spelled, self.pieces.spell(terms.words)
        self._words = terms.by_word(unit_counts(terms, cut.lengths))
        self._word_vectors = cut.matrix(len(self.vectors)) @ self.vectors

    def class_sums(self, rows: np.ndarray, targets: sparse.csr_array) -> np.ndarray:
        return (targets.T.tocsr() @ self._words[rows]) @ self._word_vectors

    def points(self, rows: np.ndarray) -> np.ndarray:
        return self._words[rows] @ self._word_vectors

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The weights are on the vectors' dimensions."""
        return self._words[rows] @ (self._word_vectors @ weights[:-1]) + weights[-1]

    def scorer(self, weights: np.ndarray) -> Scorer:
        cut, table = self.pieces.spell(self._spelled), self.vectors @ weights[:-1]
        return PieceTables(
            keys=self.pieces.keys,
            lengths=self.pieces.lengths,
            telling=self.pieces.telling,
            words=stored(cut.matrix(len(table)) @ table),
            pieces=stored(table),
            word_lengths=np.pad(cut.lengths, (0, 1)),
            biases=weights[-1].copy(),
        )


# A piece of at most this many characters does not make a text known.
SHORT_PIECE = 3


@cache
def piece_list() -> tuple[PieceList, np.ndarray]:
    """The pretrained pieces, and their vectors."""
    names, vectors = lower_case_pieces()
    keys = word_hashes(pa.array(names, pa.large_string()))
    order = np.argsort(keys)
    telling = np.array(
        [len(name) > SHORT_PIECE and name.isascii() and name.strip().isalpha() for name in names]
    )
    lengths = np.linalg.norm(vectors, axis=1)
    return PieceList(keys[order], lengths[order], telling[order]), vectors[order]


def word_space(terms: Terms, task: Task) -> WordSpace:
    vocabulary = learn_vocabulary(terms, task)
    weighed, spelling = vocabulary.weigh(terms), vocabulary.spell(terms.words)
    # The places of the words that the vocabulary has, in its order. The others sort first, as -1.
    order = np.argsort(weighed.words)[np.count_nonzero(weighed.words < 0) :]
    pair_texts = terms.pair_bag.texts[weighed.known_pairs]
    shape = terms.texts, len(vocabulary.pairs)
    blocks = [
        terms.by_word(weighed.word_values)[:, order],
        from_entries(pair_texts, weighed.pairs, weighed.pair_values, shape),
    ]
    design = Design(
        terms=sparse.hstack(blocks, format="csr"),
        words=terms.by_word(unit_counts(terms, spelling.lengths)),
        parts=spelling.matrix(len(vocabulary.ngrams)),
    )
    return WordSpace(design, vocabulary, terms.words.take(order))
