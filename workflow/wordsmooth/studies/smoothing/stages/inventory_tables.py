from pathlib import Path

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record
from wordsmooth.reporting.tables import write_table
from wordsmooth.smoothing.cluster_files import read_clusters
from wordsmooth.studies.smoothing.inventory import cluster_counts, most_used, part_sizes


def run(
    tokens: Path,
    parts: Path,
    seed: int,
    found: Path,
    theta: float,
    l: float,
    corpus: Path,
    clusters: Path,
    cluster_examples: Path,
) -> None:
    """Write the paper's Tables 1 to 3, from the clusters `found` at θ and l."""
    write_table(
        part_sizes(read_record(TokenTable, tokens), read_record(Parts, parts)),
        corpus,
        "Texts per category (the paper's Table 1). Background texts with a copy in the evaluation "
        "part are dropped.",
    )
    stored = read_clusters(found, l)
    write_table(
        cluster_counts(stored.vocabulary, stored.clusters, l),
        clusters,
        f"Words with a vector, paired words and clusters at θ = {theta} (the paper's Table 2), "
        f"for seed {seed}. same_stem is the share of replaced words that keep their stem.",
    )
    write_table(
        most_used(stored.clusters),
        cluster_examples,
        f"Each category's most used clusters at θ = {theta} and l = {l} (the paper's Table 3), "
        f"for seed {seed}.",
    )
