"""Clusters of the forms of one word, by Porter's stemmer for English."""

from collections.abc import Sequence

import numpy as np
from gensim.parsing.porter import PorterStemmer

from wordsmooth.smoothing.replacement import Member, draw_representatives

stem = PorterStemmer().stem


def stem_clusters(words: Sequence[str], counts: np.ndarray, seed: int) -> list[Member]:
    stems = np.unique(np.array([stem(word) for word in words], object), return_inverse=True)[1]
    return draw_representatives(words, counts, stems, seed)
