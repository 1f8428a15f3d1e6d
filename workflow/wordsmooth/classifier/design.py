"""The features that every view is linear in."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wordsmooth.classifier.vocabulary import Vocabulary, spelling_counts
from wordsmooth.text.terms import Terms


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


def build_design(terms: Terms, vocabulary: Vocabulary) -> Design:
    words, pairs = vocabulary.locate(terms)
    blocks = [
        block[:, np.argsort(ours)[np.count_nonzero(ours < 0) :]]
        for block, ours in zip(vocabulary.weigh(terms, words, pairs), (words, pairs), strict=True)
    ]
    parts, lengths = vocabulary.spell(terms.words)
    return Design(sparse.hstack(blocks, format="csr"), spelling_counts(terms, lengths), parts)
