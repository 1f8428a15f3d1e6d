"""Clusters that need no labels: connected sets of pairs, from one model of all the texts."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from wordsmooth.smoothing.neighbours import Neighbours, reciprocal_pairs
from wordsmooth.smoothing.replacement import Member, draw_representatives
from wordsmooth.vectors.word_vectors import WordVectors


@dataclass(frozen=True)
class PooledSettings:
    theta: float
    k: int
    seed: int


def pooled_clusters(
    vectors: WordVectors, neighbours: Neighbours, settings: PooledSettings
) -> list[Member]:
    """Return the words that have a reciprocal neighbour, each with its representative."""
    pairs = reciprocal_pairs(neighbours, settings.k, settings.theta)
    graph = coo_array((np.ones(len(pairs)), tuple(pairs.T)), shape=(len(vectors.words),) * 2)
    components = connected_components(graph, directed=False)[1]
    rows = np.unique(pairs)
    paired = vectors.subset(rows)
    return draw_representatives(paired.words, paired.counts, components[rows], settings.seed)
