"""From tokens to a sparse matrix of counts."""

import numpy as np
import pyarrow as pa
from scipy import sparse


def count_words(tokens: pa.ListArray) -> tuple[sparse.csr_array, list[str]]:
    """Return counts of shape (texts, words), and the words in order of first appearance."""
    encoded = tokens.flatten().dictionary_encode()
    offsets = tokens.offsets.to_numpy()
    # 32-bit indices, because LinearSVC refuses any other.
    columns = encoded.indices.to_numpy().astype(np.int32)
    counts = sparse.csr_array(
        (np.ones(len(columns)), columns, (offsets - offsets[0]).astype(np.int32)),
        shape=(len(tokens), len(encoded.dictionary)),
    )
    counts.sum_duplicates()
    return counts, encoded.dictionary.to_pylist()
