from pathlib import Path

import numpy as np
import pandas as pd

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record
from wordsmooth.reporting.tables import write_table
from wordsmooth.smoothing.cluster_files import read_clusters
from wordsmooth.smoothing.groups import group_names, members_of
from wordsmooth.smoothing.neighbours import word_pairs
from wordsmooth.studies.smoothing.explanations.pairs import (
    beside_the_papers,
    described_pairs,
    pair_table,
    paired_at_random,
)
from wordsmooth.studies.smoothing.sampled_vectors import read_models


def run(
    tokens: Path,
    parts: Path,
    vectors: list[Path],
    neighbours: list[Path],
    clusters: Path,
    separator: str | None,
    k: int,
    pooled_k: int,
    theta: float,
    l: float,
    seed: int,
    pairs: Path,
    pair_examples: Path,
) -> None:
    """Describe the pairs at θ. Both lists have each group's file, and then the pooled model's."""
    table, rows = read_record(TokenTable, tokens), read_record(Parts, parts).background
    *models, pooled = (model for (model,) in map(read_models, vectors, neighbours))
    rng, real, by_chance = np.random.default_rng(seed), [], []
    for number, group in enumerate(group_names(table.categories, separator)):
        own = rows[np.isin(table.truth[rows], members_of(number, table.categories, separator))]
        found = word_pairs(*models[number], k, theta)
        real.append(described_pairs(table, own, found).assign(group=group))
        by_chance.append(described_pairs(table, own, paired_at_random(found, rng)))
    described = {
        "paper": pd.concat(real),
        "shuffled": pd.concat(by_chance),
        "pooled": described_pairs(table, rows, word_pairs(*pooled, pooled_k, theta)),
    }
    write_table(
        pair_table(described),
        pairs,
        f"The pairs of neighbours at θ = {theta}, in the texts that their vectors were learned "
        "from: the shares that occur together in a text and that have one stem, the median number "
        "of texts with a paired word, and the share of those words that are in under five. "
        f"shuffled pairs the paper's words at random. From seed {seed}.",
    )
    write_table(
        beside_the_papers(described["paper"], read_clusters(clusters, l).clusters, seed),
        pair_examples,
        "Clusters that the paper chose to show, beside pairs of ours drawn at random at θ = "
        f"{theta}, each with the cluster that its first word joins at l = {l}. From seed {seed}.",
    )
