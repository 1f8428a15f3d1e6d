"""The views folded into lookup tables: a row of class scores per word, pair and n-gram."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from wordsmooth.classifier.model.vocabulary import Vocabulary, spelling_counts
from wordsmooth.text.terms import Terms


class Part(NamedTuple):
    """One part of the scores: `values`, (texts, entries), times `table`, (entries, classes)."""

    values: sparse.csr_array
    table: np.ndarray


class Reading(NamedTuple):
    """The three parts of some texts' scores, and whether each text has anything known.

    Most pairs are new, so `pairs` has only the known ones, whose words are `pair_words`.
    `located` is each word's index in the vocabulary, or -1.
    """

    words: Part
    spelling: Part
    pairs: Part
    pair_words: np.ndarray
    known: np.ndarray
    located: np.ndarray

    def scores(self, start: np.ndarray) -> np.ndarray:
        """`start` plus the three parts. Shape (texts, classes)."""
        parts = self.words, self.spelling, self.pairs
        return sum((part.values @ part.table for part in parts), start)


@dataclass(frozen=True)
class Tables:
    """Half-precision tables in the vocabulary's order. All but `ngrams` end with a row of zeros.

    `spelling` and `lengths` hold each known word's summed n-grams, so only new words are spelled.
    """

    words: np.ndarray
    pairs: np.ndarray
    ngrams: np.ndarray
    spelling: np.ndarray
    lengths: np.ndarray
    biases: np.ndarray

    def read(self, terms: Terms, vocabulary: Vocabulary) -> Reading:
        words, pairs = vocabulary.locate(terms)
        spelling, lengths = _rows(self.spelling, words), self.lengths[words]
        new = words < 0
        parts, lengths[new] = vocabulary.spell(terms.words.take(np.flatnonzero(new)))
        used, parts.indices = np.unique(parts.indices, return_inverse=True)
        arrays = parts.data, parts.indices, parts.indptr
        spelling[new] = sparse.csr_array(arrays, (parts.shape[0], len(used))) @ _rows(
            self.ngrams, used
        )

        familiar = ~new
        familiar[new] = np.diff(parts.indptr) > 0
        familiar &= ~terms.marks
        by_word, by_pair = vocabulary.weigh(terms, words, pairs)
        return Reading(
            Part(by_word, _rows(self.words, words)),
            Part(spelling_counts(terms, lengths), spelling),
            Part(by_pair[:, pairs >= 0], _rows(self.pairs, pairs[pairs >= 0])),
            terms.pairs[:, pairs >= 0],
            terms.word_counts @ familiar > 0,
            words,
        )


def _rows(table: np.ndarray, indices: np.ndarray) -> np.ndarray:
    return table.take(indices, axis=0).astype(np.float32)


def fold_tables(weights: np.ndarray, vocabulary: Vocabulary, spelled: pa.Array) -> Tables:
    """From weights for `Design.scores`, which this centres in place. `spelled` are the words."""
    weights -= weights.mean(axis=1, keepdims=True)
    ends = np.cumsum([len(vocabulary.words), len(vocabulary.pairs), len(vocabulary.ngrams)])
    words, pairs, ngrams, biases = np.split(weights, ends)
    parts, lengths = vocabulary.spell(spelled)

    def stored(table: np.ndarray) -> np.ndarray:
        limit = np.finfo(np.float16).max
        return np.pad(table.clip(-limit, limit, out=table).astype(np.float16), ((0, 1), (0, 0)))

    return Tables(
        stored(words),
        stored(pairs),
        stored(ngrams)[:-1],
        stored(parts @ ngrams),
        np.pad(lengths, (0, 1)),
        biases[0].copy(),
    )
