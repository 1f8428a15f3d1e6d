"""The views folded into lookup tables: a row of class scores per word, pair and n-gram."""

from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import pyarrow as pa

from wordsmooth.classifier.model.vocabulary import Vocabulary

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_MOST_SCORES_TO_WIDEN = 16_000_000

Holder = TypeVar("Holder", bound="DataclassInstance")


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


def stored(table: np.ndarray) -> np.ndarray:
    """In half precision, with a last row of zeros for the unknown. It clips `table` in place."""
    limit = np.finfo(np.float16).max
    return np.pad(table.clip(-limit, limit, out=table).astype(np.float16), ((0, 1), (0, 0)))


def widened(holder: Holder) -> Holder:
    """With its tables in single precision, which is quicker to read, unless they are large."""
    halves = {
        field.name: table
        for field in fields(holder)
        if (table := getattr(holder, field.name)).dtype == np.float16
    }
    if sum(table.size for table in halves.values()) > _MOST_SCORES_TO_WIDEN:
        return holder
    return replace(holder, **{name: table.astype(np.float32) for name, table in halves.items()})


def fold_tables(weights: np.ndarray, vocabulary: Vocabulary, spelled: pa.Array) -> Tables:
    """From weights for `Design.scores`, which this may clip in place. `spelled` are the words."""
    ends = np.cumsum([len(vocabulary.words), len(vocabulary.pairs), len(vocabulary.ngrams)])
    words, pairs, ngrams, biases = np.split(weights, ends)
    spelling = vocabulary.spell(spelled)
    return Tables(
        words=stored(words),
        pairs=stored(pairs),
        ngrams=stored(ngrams)[:-1],
        spelling=stored(spelling.matrix(len(ngrams)) @ ngrams),
        lengths=np.pad(spelling.lengths, (0, 1)),
        biases=biases[0].copy(),
    )
