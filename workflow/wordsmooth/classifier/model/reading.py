"""Look some texts up in a model's tables."""

from typing import NamedTuple

import numpy as np

from wordsmooth.classifier.model.pieces import PieceTables
from wordsmooth.classifier.model.tables import Tables
from wordsmooth.classifier.model.vocabulary import Subwords, Vocabulary, unit_counts
from wordsmooth.matrices import add_rows
from wordsmooth.text.terms import Terms


class Part(NamedTuple):
    """One part of the scores: each entry adds its value times a row of `table` to its text."""

    texts: np.ndarray
    rows: np.ndarray
    values: np.ndarray
    table: np.ndarray

    def towards(self, chosen: np.ndarray) -> np.ndarray:
        """What each entry adds to its text's `chosen` class."""
        return self.values * self.table[self.rows, chosen[self.texts]]


class Reading(NamedTuple):
    """The parts of some texts' scores, and whether each text has anything `known`.

    Each of `by_word` has an entry for each of the word bag's. `pairs` has only those entries of the
    pair bag that are `known_pairs`. `located` is each word's index in the vocabulary, or -1.
    """

    by_word: list[Part]
    pairs: Part
    known_pairs: np.ndarray
    biases: np.ndarray
    known: np.ndarray
    located: np.ndarray

    def scores(self) -> np.ndarray:
        """Shape (texts, classes)."""
        scores = np.empty((len(self.known), len(self.biases)), np.float32)
        scores[:] = self.biases
        for part in (*self.by_word, self.pairs):
            add_rows(scores, *part)
        return scores


def read(
    terms: Terms, vocabulary: Vocabulary, tables: Tables, pieces: PieceTables | None
) -> Reading:
    weighed, bag = vocabulary.weigh(terms), terms.word_bag
    familiar = weighed.words >= 0
    new = np.flatnonzero(~familiar)

    def of_known(table: np.ndarray) -> np.ndarray:
        return table.take(weighed.words, axis=0).astype(np.float32, copy=False)

    def by_subwords(
        found: Subwords | None, parts: np.ndarray, sums: np.ndarray, lengths: np.ndarray
    ) -> Part:
        """`sums` and `lengths` are for the known words, and the new ones are `found` in `parts`."""
        table, lengths = of_known(sums), lengths.take(weighed.words)
        if found:
            summed = np.zeros((len(new), table.shape[1]), np.float32)
            add_rows(summed, found.words, found.parts, found.values, parts)
            table[new], lengths[new] = summed, found.lengths
        return Part(bag.texts, bag.ids, unit_counts(terms, lengths), table)

    unseen = terms.words.take(new) if len(new) else None
    spelled = vocabulary.spell(unseen) if unseen else None
    by_word = [
        Part(bag.texts, bag.ids, weighed.word_values, of_known(tables.words)),
        by_subwords(spelled, tables.ngrams, tables.spelling, tables.lengths),
    ]
    if spelled:
        familiar[new[spelled.words]] = True
    if pieces:
        cut = pieces.spell(unseen) if unseen else None
        by_word.append(by_subwords(cut, pieces.pieces, pieces.words, pieces.word_lengths))
        if cut:
            familiar[new[cut.words[pieces.telling[cut.parts]]]] = True
    known = np.zeros(terms.texts, bool)
    known[bag.texts[(familiar & ~terms.marks).take(bag.ids)]] = True
    pair_texts = terms.pair_bag.texts.take(weighed.known_pairs)
    return Reading(
        by_word=by_word,
        pairs=Part(pair_texts, weighed.pairs, weighed.pair_values, tables.pairs),
        known_pairs=weighed.known_pairs,
        biases=tables.biases + pieces.biases if pieces else tables.biases,
        known=known,
        located=weighed.words,
    )
