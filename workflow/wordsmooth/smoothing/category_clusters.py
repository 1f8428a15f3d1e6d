"""The paper's clusters: one category's paired words, grouped by spectral clustering."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordsmooth.smoothing.neighbours import Neighbours, reciprocal_pairs
from wordsmooth.smoothing.replacement import Member, draw_representatives
from wordsmooth.smoothing.spectral import spectral_clusters, spectral_embedding
from wordsmooth.vectors.word_vectors import WordVectors


@dataclass(frozen=True)
class ClusterSettings:
    """Each `l` is a number of clusters, as a share of the paired words."""

    theta: float
    k: int
    sigma: float
    l: Sequence[float]
    seed: int


def category_clusters(
    vectors: WordVectors, neighbours: Neighbours, settings: ClusterSettings
) -> dict[float, list[Member]]:
    """Return the clustered words for each `l`."""
    paired = vectors.subset(np.unique(reciprocal_pairs(neighbours, settings.k, settings.theta)))
    if not paired.words:
        return {l: [] for l in settings.l}
    embedding = spectral_embedding(paired.unit_vectors(), settings.sigma)
    members = {}
    for l in settings.l:
        clusters = spectral_clusters(embedding, max(1, round(l * len(paired.words))), settings.seed)
        members[l] = draw_representatives(paired.words, paired.counts, clusters, settings.seed)
    return members
