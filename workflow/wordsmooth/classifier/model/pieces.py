"""Class scores for the word pieces of a pretrained vocabulary. They cover unseen words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa

from wordsmooth.classifier.model.keys import KeyIndex
from wordsmooth.classifier.model.vocabulary import Subwords
from wordsmooth.text.pieces import word_pieces


@dataclass(frozen=True)
class PieceList:
    """`keys` are sorted hashes, `lengths` those of the pieces' vectors, and `telling` marks the
    pieces that are long enough to mean something."""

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
