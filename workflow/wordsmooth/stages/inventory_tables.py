from pathlib import Path

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.reporting.tables import write_table
from wordsmooth.smoothing.cluster_files import read_clusters
from wordsmooth.studies.smoothing_inventory import cluster_counts, cluster_examples, part_sizes


def run(corpus: Path, tokens: Path, clusters: Path, theta: float, l: float, out: Path) -> None:
    """Write the paper's Tables 1 to 3 into the folder `out`."""
    whole, used = (read_parquet(path, ["label", "part"]).to_pandas() for path in (corpus, tokens))
    write_table(
        part_sizes(whole, used),
        out / "corpus.csv",
        "Texts per category (the paper's Table 1). Background texts with a copy in the evaluation "
        "part are dropped.",
    )
    stored = read_clusters(clusters, l)
    write_table(
        cluster_counts(stored.vocabulary, stored.clusters, l),
        out / "clusters.csv",
        f"Words with a vector, paired words and clusters at θ = {theta} (the paper's Table 2).",
    )
    write_table(
        cluster_examples(stored.clusters),
        out / "cluster_examples.csv",
        f"Each category's most used clusters at θ = {theta} and l = {l} (the paper's Table 3).",
    )
