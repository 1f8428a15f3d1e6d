"""A vocabulary with its vectors, as plain arrays."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class WordVectors:
    """`counts` has shape (words,), and `vectors` (words, size)."""

    words: list[str]
    counts: np.ndarray
    vectors: np.ndarray

    def unit_vectors(self) -> np.ndarray:
        """The vectors at length 1, so that a dot product is a cosine."""
        return self.vectors / np.linalg.norm(self.vectors, axis=1, keepdims=True)

    def subset(self, rows: np.ndarray) -> "WordVectors":
        return WordVectors([self.words[row] for row in rows], self.counts[rows], self.vectors[rows])
