"""From texts to class scores. The word tables, the token vectors and the encoder each do it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, reduce
from operator import add
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
import pyarrow as pa

from wordsmooth.arrays.keys import KeyIndex
from wordsmooth.arrays.matrices import add_rows
from wordsmooth.classifier.model.vocabulary import Subwords, Vocabulary, Weighed, unit_counts
from wordsmooth.text.pieces import word_pieces
from wordsmooth.text.terms import Terms, count_terms


@dataclass(frozen=True)
class Batch:
    """Some texts, and what the scorers share of them. Only an encoder uses several `jobs`."""

    texts: Sequence[str]
    vocabulary: Vocabulary
    jobs: int = 1

    @cached_property
    def terms(self) -> Terms:
        return count_terms(self.texts, self.vocabulary.spelling)

    @cached_property
    def weighed(self) -> Weighed:
        return self.vocabulary.weigh(self.terms)

    @cached_property
    def new_words(self) -> np.ndarray:
        """The indices of the words that the vocabulary lacks."""
        return np.flatnonzero(self.weighed.words < 0)

    def take(self, rows: np.ndarray) -> "Batch":
        return replace(self, texts=[self.texts[row] for row in rows.tolist()])

    def by_word(self, table: np.ndarray) -> np.ndarray:
        """The row of a table in the vocabulary's order, for each of the words."""
        return table.take(self.weighed.words, axis=0).astype(np.float32, copy=False)

    def has_any(self, words: np.ndarray) -> np.ndarray:
        """Which texts have a word that this mask marks. Punctuation does not count."""
        bag, found = self.terms.word_bag, np.zeros(len(self.texts), bool)
        found[bag.texts[(words & ~self.terms.marks).take(bag.ids)]] = True
        return found


class Summand(NamedTuple):
    """One summand of the scores: each entry adds its value times a row of `table` to its text."""

    texts: np.ndarray
    rows: np.ndarray
    values: np.ndarray
    table: np.ndarray

    def towards(self, chosen: np.ndarray) -> np.ndarray:
        """What each entry adds to its text's `chosen` class."""
        return self.values * self.table[self.rows, chosen[self.texts]]


class Scores(NamedTuple):
    """`values` has shape (texts, classes), and `known` says which texts it knows anything in.

    Scores that can be explained are `biases` plus some summands. Each of `by_word` has an
    entry for each of the word bag's, and each of `by_pair` for each known pair.
    """

    values: np.ndarray
    known: np.ndarray
    biases: np.ndarray
    by_word: tuple[Summand, ...] = ()
    by_pair: tuple[Summand, ...] = ()


class Scorer(Protocol):
    def score(self, batch: Batch) -> Scores: ...


def summed(scorers: Sequence[Scorer], batch: Batch) -> Scores:
    """Each field of the scorers' results adds up, be it an array, a mask or a tuple."""
    each = (scorer.score(batch) for scorer in scorers)
    return Scores(*(reduce(add, same) for same in zip(*each, strict=True)))


def _from_summands(
    known: np.ndarray,
    biases: np.ndarray,
    by_word: tuple[Summand, ...],
    by_pair: tuple[Summand, ...] = (),
) -> Scores:
    values = np.full((len(known), len(biases)), biases, np.float32)
    for summand in (*by_word, *by_pair):
        add_rows(values, *summand)
    return Scores(values, known, biases, by_word, by_pair)


def _by_subwords(
    batch: Batch,
    speller: "Vocabulary | PieceList",
    parts: np.ndarray,
    sums: np.ndarray,
    lengths: np.ndarray,
) -> tuple[Summand, np.ndarray, np.ndarray]:
    """`sums` and `lengths` are for the known words, and the new ones are spelled from `parts`.

    Also returns each known part of a new word, as the indices of the word and of the part.
    """
    new, bag = batch.new_words, batch.terms.word_bag
    table, lengths, owners, found = batch.by_word(sums), batch.by_word(lengths), new, new
    if len(new):
        cut = speller.spell(batch.terms.words.take(new))
        spelled = np.zeros((len(new), table.shape[1]), np.float32)
        add_rows(spelled, cut.words, cut.parts, cut.values, parts)
        table[new], lengths[new], owners, found = spelled, cut.lengths, new[cut.words], cut.parts
    return Summand(bag.texts, bag.ids, unit_counts(batch.terms, lengths), table), owners, found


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

    @classmethod
    def of(cls, weights: np.ndarray, vocabulary: Vocabulary, spelled: pa.Array) -> Self:
        """From weights for `Design.scores`, which this may clip. `spelled` are the words."""
        ends = np.cumsum([len(vocabulary.words), len(vocabulary.pairs), len(vocabulary.ngrams)])
        words, pairs, ngrams, biases = np.split(weights, ends)
        spelling = vocabulary.spell(spelled)
        return cls(
            words=stored(words),
            pairs=stored(pairs),
            ngrams=stored(ngrams)[:-1],
            spelling=stored(spelling.matrix(len(ngrams)) @ ngrams),
            lengths=np.pad(spelling.lengths, (0, 1)),
            biases=biases[0].copy(),
        )

    def score(self, batch: Batch) -> Scores:
        terms, weighed, bag = batch.terms, batch.weighed, batch.terms.word_bag
        words = Summand(bag.texts, bag.ids, weighed.word_values, batch.by_word(self.words))
        ngrams, spelled, _ = _by_subwords(
            batch, batch.vocabulary, self.ngrams, self.spelling, self.lengths
        )
        owners = terms.pair_bag.texts.take(weighed.known_pairs)
        pairs = Summand(owners, weighed.pairs, weighed.pair_values, self.pairs)
        familiar = weighed.words >= 0
        familiar[spelled] = True
        return _from_summands(batch.has_any(familiar), self.biases, (words, ngrams), (pairs,))


@dataclass(frozen=True)
class PieceList:
    """The word pieces of a pretrained vocabulary. They cover unseen words.

    `keys` are sorted hashes, `lengths` those of the pieces' vectors, and `telling` marks the
    pieces that are long enough to mean something.
    """

    keys: np.ndarray
    lengths: np.ndarray
    telling: np.ndarray

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    def spell(self, words: pa.Array) -> Subwords:
        owners, pieces = word_pieces(words, self._index.find)
        lengths = np.sqrt(np.bincount(owners, self.lengths[pieces] ** 2, len(words)))
        return Subwords(
            owners, pieces, np.ones(len(pieces), np.float32), lengths.astype(np.float32)
        )


@dataclass(frozen=True)
class PieceTables(PieceList):
    """`pieces` has their scores. `words` and `word_lengths` hold the sums for the model's words."""

    pieces: np.ndarray
    words: np.ndarray
    word_lengths: np.ndarray
    biases: np.ndarray

    def score(self, batch: Batch) -> Scores:
        pieces, owners, found = _by_subwords(
            batch, self, self.pieces, self.words, self.word_lengths
        )
        familiar = np.zeros(len(batch.terms.words), bool)
        familiar[owners[self.telling[found]]] = True
        return _from_summands(batch.has_any(familiar), self.biases, (pieces,))


def stored(table: np.ndarray) -> np.ndarray:
    """In half precision, with a last row of zeros for the unknown. It clips `table` in place."""
    limit = np.finfo(np.float16).max
    return np.pad(table.clip(-limit, limit, out=table).astype(np.float16), ((0, 1), (0, 0)))


# Tables of up to this many scores are copied to single precision, which predicts a fifth faster.
MOST_SCORES_TO_WIDEN = 16_000_000


def widened(scorer: Any) -> Scorer:
    """With its tables in single precision, which is quicker to read, unless they are large."""
    halves = {
        field.name: table
        for field in fields(scorer)
        if (table := getattr(scorer, field.name)).dtype == np.float16
    }
    if sum(table.size for table in halves.values()) > MOST_SCORES_TO_WIDEN:
        return scorer
    return replace(scorer, **{name: table.astype(np.float32) for name, table in halves.items()})
