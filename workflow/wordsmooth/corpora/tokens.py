"""A corpus's tokens and labels as plain arrays, which a job can load with NumPy alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy import sparse

if TYPE_CHECKING:
    import pyarrow as pa


@dataclass(frozen=True)
class TokenTable:
    """Text `i` is `ids[starts[i]:starts[i + 1]]`, which index `words`.

    `truth` indexes `categories`.
    """

    words: list[str]
    ids: np.ndarray
    starts: np.ndarray
    categories: list[str]
    truth: np.ndarray

    def counts(self, rows: np.ndarray | None = None) -> sparse.csr_array:
        """Shape (rows, words), with the 32-bit indices that `LinearSVC` needs."""
        arrays = np.ones(len(self.ids)), self.ids, self.starts
        counts = sparse.csr_array(arrays, shape=(len(self.truth), len(self.words)))
        counts = counts.copy() if rows is None else counts[rows]  # summing works in place
        counts.sum_duplicates()
        return counts

    def texts(self, rows: np.ndarray) -> list[list[str]]:
        words = np.array(self.words, dtype=object)
        return [words[self.ids[self.starts[r] : self.starts[r + 1]]].tolist() for r in rows]


def token_table(tokens: "pa.ListArray", labels: Sequence[str]) -> TokenTable:
    """The words are in order of first appearance, and the categories sorted."""
    encoded, offsets = tokens.flatten().dictionary_encode(), tokens.offsets.to_numpy()
    categories, truth = np.unique(np.array(labels, dtype=object), return_inverse=True)
    return TokenTable(
        words=encoded.dictionary.to_pylist(),
        ids=encoded.indices.to_numpy().astype(np.int32),
        starts=(offsets - offsets[0]).astype(np.int32),
        categories=list(categories),
        truth=truth,
    )
