"""The weight of each word in a text, and the weighted sum of the words' vectors."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from wordsmooth.vectors.word_vectors import WordVectors

# `tfidf` is what TfidfVectorizer computes, and so what the paper ran; `printed` is its formula.
Weighting = Literal["tfidf", "printed", "counts"]


@dataclass(frozen=True)
class TermWeights:
    """`idf` has shape (words,). It is 0 for stop words and for words that training lacked."""

    weighting: Weighting
    idf: np.ndarray

    def apply(self, counts: sparse.csr_array) -> sparse.csr_array:
        """From counts to weights, both (texts, words). Rows of tf-idf have unit length."""
        weights = sparse.csr_array(counts, dtype=np.float64, copy=True)
        weights.data *= self.idf[weights.indices] > 0
        weights.eliminate_zeros()
        if self.weighting == "counts":
            return weights
        if self.weighting == "printed":
            most = np.repeat(weights.max(axis=1).toarray(), np.diff(weights.indptr))
            weights.data = 0.5 + 0.5 * weights.data / most
        weights.data *= self.idf[weights.indices]
        lengths = np.sqrt(weights.power(2).sum(axis=1))
        weights.data /= np.repeat(lengths, np.diff(weights.indptr))
        return weights


def fit_term_weights(
    counts: sparse.csr_array, words: Sequence[str], weighting: Weighting, stop: Collection[str]
) -> TermWeights:
    """Learn the inverse document frequencies from training counts of shape (texts, words)."""
    texts, frequency = counts.shape[0], np.bincount(counts.indices, minlength=len(words))
    if weighting == "printed":
        idf = np.log(texts / np.maximum(frequency, 1))
    else:
        idf = np.log((1 + texts) / (1 + frequency)) + 1
    return TermWeights(weighting, idf * (frequency > 0) * [word not in stop for word in words])


def aligned_vectors(vectors: WordVectors, words: Sequence[str]) -> np.ndarray:
    """A vector for each of `words`, zero if it has none, so that `weights @ result` sums them."""
    row_of = {word: row for row, word in enumerate(vectors.words)}
    padded = np.pad(vectors.vectors, ((0, 1), (0, 0)))
    return padded[[row_of.get(word, -1) for word in words]]
