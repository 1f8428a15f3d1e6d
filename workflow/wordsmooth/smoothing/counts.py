"""Word counts, and the same counts after words are replaced."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class WordCounts:
    """`counts` has shape (texts, words). `words` must hold every word of a replacement table."""

    counts: sparse.csr_array
    words: list[str]

    @cached_property
    def _column_of(self) -> dict[str, int]:
        return {word: column for column, word in enumerate(self.words)}

    def columns_through(self, table: Mapping[str, str]) -> np.ndarray:
        """For each stored count, the column of the word that replaces its own."""
        target = np.arange(len(self.words), dtype=np.int32)
        target[[self._column_of[w] for w in table]] = [self._column_of[w] for w in table.values()]
        return target[self.counts.indices]

    def moved_to(self, columns: np.ndarray) -> sparse.csr_array:
        """The counts, with each stored one moved to its entry in `columns`."""
        counts = self.counts
        moved = sparse.csr_array((counts.data, columns, counts.indptr), counts.shape, copy=True)
        moved.sum_duplicates()
        return moved

    def share_moved(self, columns: np.ndarray) -> float:
        return float(
            self.counts.data @ (columns != self.counts.indices) / max(self.counts.sum(), 1)
        )

    def share_unseen(self, train: np.ndarray, test: np.ndarray) -> float:
        """The share of the tokens in the rows `test` that are in none of the rows `train`."""
        known, asked = (self.counts[rows].sum(axis=0) for rows in (train, test))
        return float(asked[known == 0].sum() / max(asked.sum(), 1))
