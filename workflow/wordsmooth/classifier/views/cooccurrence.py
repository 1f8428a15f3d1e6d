"""Word vectors from which words share texts. They need no labels.

This factorises a damped ratio of observed to expected co-occurrence, much as skip-gram does
implicitly, in about a tenth of word2vec's time.
"""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from wordsmooth.matrices import inverse_root, presence, scale_columns, scale_rows

_SIZE = 200
_MOST_WORDS = 50_000
# Pairs grow with the square of a text's length, so a long text is dealt into groups of words.
_GROUP = 40
_MOST_PAIRS = 100_000_000


def cooccurrence_vectors(counts: sparse.csr_array, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """From (texts, words): the columns that get a vector, and their vectors of unit length."""
    rng = np.random.default_rng(seed)
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    columns = np.argsort(-frequency, kind="stable")[: min(_MOST_WORDS, np.sum(frequency > 1))]
    if len(columns) < 2:
        return columns[:0], np.zeros((0, 1), np.float32)
    groups = _groups(presence(counts[:, columns]), rng)
    together = sparse.csr_array(scale_rows(groups, inverse_root(groups.sum(axis=1))).T @ groups)
    together.setdiag(0)
    total = together.sum(axis=1) + 1e-9
    context = total**0.75  # word2vec's smoothing, against a bias for rare contexts
    ratio = scale_columns(scale_rows(together, 1 / total), context.sum() / context)
    ratio.data = np.log1p(ratio.data / 4)
    left, values, _ = randomized_svd(ratio, min(_SIZE, len(columns)), n_iter=3, random_state=seed)
    return columns, normalize(left * np.sqrt(values))


def _groups(texts: sparse.csr_array, rng: np.random.Generator) -> sparse.csr_array:
    sizes = np.diff(texts.indptr)
    pieces = -(-sizes // _GROUP)
    row = np.repeat(np.cumsum(pieces) - pieces, sizes) + rng.integers(np.repeat(pieces, sizes))
    places = row.astype(np.int32), texts.indices
    groups = sparse.csr_array((texts.data, places), shape=(pieces.sum(), texts.shape[1]))
    share = _MOST_PAIRS / np.sum(np.diff(groups.indptr).astype(np.int64) ** 2)
    return groups[rng.random(groups.shape[0]) < share]
