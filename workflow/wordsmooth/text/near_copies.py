"""Which texts are the same but for a ticket number, a prefix such as RE:, or punctuation."""

import numpy as np
import pyarrow.compute as pc
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from wordsmooth.arrays.matrices import scale_columns
from wordsmooth.text.hashes import scrambled, word_hashes
from wordsmooth.text.terms import Terms

_LEAST_OVERLAP = 0.7
# Two texts with an overlap of 0.8 meet in some band 997 times in 1,000.
_BANDS, _HASHES_PER_BAND = 8, 3
_NUMBER_WEIGHT = 0.02


def near_copy_ids(terms: Terms, texts: int) -> np.ndarray:
    """Number the groups of near-copies among the first `texts`. Shape (texts,).

    Two texts are near-copies if their shared words hold most of the weight of all their words.
    MinHash proposes the pairs to compare, so the time grows with the rows and not their square.
    """
    counts = terms.by_word(np.ones(len(terms.word_bag.ids)))[:texts]
    weights = _word_weights(terms, counts)
    weighed = scale_columns(counts, weights).copy()
    weighed.eliminate_zeros()
    rows, totals = np.flatnonzero(np.diff(weighed.indptr)), weighed.sum(axis=1)
    if not len(rows):
        return np.arange(texts)
    hashes, pairs = word_hashes(terms.words), []
    for band in range(_BANDS):
        keys = np.zeros(len(rows), np.uint64)
        for number in range(band * _HASHES_PER_BAND, (band + 1) * _HASHES_PER_BAND):
            # Each word draws a waiting time, shorter if it is heavy. A text keeps its shortest.
            draws = scrambled(hashes + np.uint64(number)) / 2.0**64
            waits = -np.log1p(-draws * (1 - 1e-12)) / np.maximum(weights, 1e-9)
            shortest = np.minimum.reduceat(waits[weighed.indices], weighed.indptr[rows])
            keys = scrambled(keys ^ shortest.view(np.uint64))
        order = np.argsort(keys, kind="stable")
        meets = np.flatnonzero(keys[order][1:] == keys[order][:-1])
        pairs.append(rows[order[meets]] * texts + rows[order[meets + 1]])
    first, second = np.divmod(np.unique(np.concatenate(pairs)), texts)
    shared = weighed[first].minimum(weighed[second]).sum(axis=1)
    near = shared >= _LEAST_OVERLAP * (totals[first] + totals[second] - shared)
    links = sparse.coo_array((near[near], (first[near], second[near])), shape=(texts, texts))
    return connected_components(links, directed=False)[1]


def _word_weights(terms: Terms, counts: sparse.csr_array) -> np.ndarray:
    """Squared idf, but little for a number, and nothing for a mark or a one-off code."""

    def matching(pattern: str) -> np.ndarray:
        return pc.match_substring_regex(terms.words, pattern).to_numpy(zero_copy_only=False)

    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    weights = np.log(counts.shape[0] / np.maximum(frequency, 1)) ** 2
    weights[matching(r"^\pN+$")] *= _NUMBER_WEIGHT
    weights[matching(r"\pN") & (frequency == 1)] = 0
    weights[terms.marks] = 0
    return weights
