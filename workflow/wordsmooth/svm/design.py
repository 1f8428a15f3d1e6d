"""Features whose n-gram columns stay a product of two sparse matrices."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse


@dataclass(frozen=True)
class Design:
    """A row per text: `[terms, words @ parts, 1]`, for words and pairs, n-grams and the intercept.

    The product stays unexpanded, since it would take ten times the memory.
    """

    terms: sparse.csr_array
    words: sparse.csr_array
    parts: sparse.csr_array

    @property
    def term_count(self) -> int:
        return self.terms.shape[1]

    def zero_weights(self, classes: int) -> np.ndarray:
        """A view's weights have shape (terms + n-grams + 1, classes)."""
        return np.zeros((self.term_count + self.parts.shape[1] + 1, classes), np.float32)

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Shape (rows, classes)."""
        by_spelling = self.words[rows] @ (self.parts @ weights[self.term_count : -1])
        return self.terms[rows] @ weights[: self.term_count] + by_spelling + weights[-1]
