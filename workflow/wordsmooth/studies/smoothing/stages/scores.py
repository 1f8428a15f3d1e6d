from math import isnan
from pathlib import Path

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, write_records
from wordsmooth.smoothing.cluster_files import read_clusters
from wordsmooth.smoothing.counts import WordCounts
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.smoothing.protocol import Smoothing, cross_validate, fold_splits
from wordsmooth.studies.trial import Trial
from wordsmooth.svm.learner import SvmSettings


def run(
    tokens: Path,
    parts: Path,
    folds: Path,
    clusters: Path | None,
    functions: dict[str, str],
    theta: float,
    l: float,
    svm: SvmSettings,
    validate: bool,
    out: Path,
) -> None:
    """Cross-validate each variant's function at one θ and l, which are NaN where it has none."""
    table, split = read_record(TokenTable, tokens), read_record(Folds, folds)
    data = WordCounts(table.counts(read_record(Parts, parts).evaluation), table.words)
    smoothing = Smoothing(split.categories)
    if clusters:
        stored = read_clusters(clusters, None if isnan(l) else l)
        smoothing = Smoothing(split.categories, theta, l, stored.clusters, stored.group_of)
    trial = Trial(data, split.truth, fold_splits(split, svm, validate), svm, smoothing)
    write_records(
        [cross_validate(*method, trial, split.count) for method in functions.items()], out
    )
