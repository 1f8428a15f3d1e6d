"""How often each word, and each pair of adjacent words, occurs in each of some texts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa

from wordsmooth.arrays.matrices import from_entries
from wordsmooth.text.sequences import tokenise
from wordsmooth.text.tokens import SPELLING

if TYPE_CHECKING:
    from scipy import sparse


class Bag(NamedTuple):
    """An entry for each distinct id in each text, in order. `counts` are damped: 1 + log(count)."""

    texts: np.ndarray
    ids: np.ndarray
    counts: np.ndarray


@dataclass(frozen=True)
class Terms:
    """The ids of `word_bag` index `words`, of which `marks` are punctuation."""

    texts: int
    words: pa.Array
    marks: np.ndarray
    word_bag: Bag
    pair_bag: Bag

    def pair_words(self, pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The first and second words of these pair ids. A first of -1 is the start of a text."""
        bits = len(self.words).bit_length()
        return (pairs >> bits) - 1, pairs & (1 << bits) - 1

    def by_word(self, values: np.ndarray) -> sparse.csr_array:
        """Shape (texts, words), from a value for each entry of `word_bag`."""
        return from_entries(
            self.word_bag.texts, self.word_bag.ids, values, (self.texts, len(self.words))
        )

    def squares(self, bag: Bag, values: np.ndarray) -> np.ndarray:
        """Each text's sum of squares, from a value for each entry of `bag`."""
        return np.bincount(bag.texts, np.square(values), self.texts)


def count_terms(texts: Sequence[str], spelling: int = SPELLING) -> Terms:
    text = tokenise(texts, spelling)
    sizes, ids = text.starts[1:] - text.starts[:-1], text.ids.astype(np.int64)
    owners, bits = np.repeat(np.arange(len(texts)), sizes), len(text.words).bit_length()
    previous = np.empty_like(ids)
    previous[1:] = ids[:-1] + 1
    previous[text.starts[:-1][sizes > 0]] = 0
    words, pairs = _bag(owners, ids, bits), _bag(owners, previous << bits | ids, 2 * bits)
    return Terms(len(texts), text.words, text.marks, words, pairs)


def _bag(owners: np.ndarray, ids: np.ndarray, bits: int) -> Bag:
    """One sort of numbers that hold both text and id is far quicker than a sort per text."""
    if len(owners) and int(owners[-1]).bit_length() + bits > 63:  # too wide for one number
        distinct, numbers = np.unique(ids, return_inverse=True)
        bag = _bag(owners, numbers, len(distinct).bit_length())
        return bag._replace(ids=distinct[bag.ids])
    keys, counts = np.unique(owners << bits | ids, return_counts=True)
    return Bag(keys >> bits, keys & (1 << bits) - 1, (1 + np.log(counts)).astype(np.float32))
