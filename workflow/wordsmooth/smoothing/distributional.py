"""Distributional clustering, after Baker and McCallum: join words that fall in like categories."""

import warnings
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from wordsmooth.arrays.matrices import one_hot, scale_rows
from wordsmooth.smoothing.replacement import Member, draw_representatives


def distributional_clusters(
    words: Sequence[str], counts: sparse.csr_array, truth: np.ndarray, clusters: int, seed: int
) -> list[Member]:
    """K-means on the square roots of each word's shares of the categories: Hellinger's distance.

    `counts` has shape (texts, words). A word that none of those texts has stays out.
    """
    by_category = (counts.T @ one_hot(truth, truth.max() + 1)).tocsr()
    frequency = by_category.sum(axis=1)
    seen = np.flatnonzero(frequency)
    if not len(seen):
        return []
    points = scale_rows(by_category[seen], 1 / frequency[seen]).sqrt()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # too few distinct points do no harm
        found = KMeans(min(clusters, len(seen)), random_state=seed).fit_predict(points)
    return draw_representatives([words[row] for row in seen.tolist()], frequency[seen], found, seed)
