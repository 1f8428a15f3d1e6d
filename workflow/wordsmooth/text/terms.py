"""How often each word, and each pair of adjacent words, occurs in each of some texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wordsmooth.text.sequences import tokenise


@dataclass(frozen=True)
class Terms:
    """Damped counts, 1 + log(count), in shapes (texts, words) and (texts, pairs).

    `pairs` has shape (2, pairs) and indexes `words`. A first index of -1 is the start of a text.
    """

    words: pa.Array
    pairs: np.ndarray
    word_counts: sparse.csr_array
    pair_counts: sparse.csr_array

    @property
    def marks(self) -> np.ndarray:
        """Which of `words` are punctuation."""
        found = pc.match_substring_regex(self.words, r"^[\p{P}[:punct:]]$")
        return found.to_numpy(zero_copy_only=False)


def count_terms(texts: Sequence[str], fold: bool = True) -> Terms:
    text = tokenise(texts, fold)
    previous = np.roll(text.ids, 1).astype(np.int64)
    previous[text.starts[:-1][np.diff(text.starts) > 0]] = -1
    size = max(len(text.words), 1)
    keys, pair_ids = np.unique(previous * size + text.ids, return_inverse=True)

    def counts(ids: np.ndarray, width: int) -> sparse.csr_array:
        arrays = np.ones(len(ids), np.float32), ids.astype(np.int32), text.starts.astype(np.int32)
        matrix = sparse.csr_array(arrays, shape=(len(texts), width))
        matrix.sum_duplicates()
        matrix.data = 1 + np.log(matrix.data)
        return matrix

    pairs = np.array(np.divmod(keys, size))
    return Terms(text.words, pairs, counts(text.ids, len(text.words)), counts(pair_ids, len(keys)))
