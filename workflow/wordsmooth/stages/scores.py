from math import nan
from pathlib import Path

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.corpora.table import EVALUATION
from wordsmooth.records import read_record, write_record
from wordsmooth.smoothing.cluster_files import read_clusters
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.variants import Evaluation, Smoothing, cross_validate
from wordsmooth.svm.learner import SvmSettings
from wordsmooth.text.counts import count_words


def run(
    tokens: Path,
    folds: Path,
    clusters: list[Path],
    theta: float | None,
    l: float | None,
    svm: SvmSettings,
    out: list[Path],
) -> None:
    """Cross-validate at one θ and l. Each output's stem names its variant."""
    table = read_parquet(tokens)
    counts, words = count_words(table["tokens"].combine_chunks())
    evaluated = table["part"].to_numpy() == EVALUATION
    data = Evaluation(counts[evaluated], words, read_record(Folds, folds))
    smoothing = Smoothing(nan, nan, {}, {})
    if theta is not None:
        stored = read_clusters(clusters[0], l)
        smoothing = Smoothing(theta, nan if l is None else l, stored.clusters, stored.group_of)
    for path in out:
        write_record(cross_validate(path.stem, data, smoothing, svm), path)
