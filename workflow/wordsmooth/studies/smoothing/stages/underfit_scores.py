from pathlib import Path

import numpy as np

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, write_records
from wordsmooth.smoothing.cluster_files import read_clusters
from wordsmooth.smoothing.counts import WordCounts
from wordsmooth.smoothing.replacement import replacement_table, shuffled_table
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.smoothing.explanations import underfit
from wordsmooth.studies.smoothing.protocol import fold_splits
from wordsmooth.svm.learner import SvmSettings


def run(
    tokens: Path,
    parts: Path,
    folds: Path,
    clusters: Path | None,
    theta: float,
    l: float,
    costs: list[float],
    svm: SvmSettings,
    out: Path,
) -> None:
    """Cross-validate LibSVM's default kernel at each cost, with one θ's clusters or with none."""
    table, split = read_record(TokenTable, tokens), read_record(Folds, folds)
    data = WordCounts(table.counts(read_record(Parts, parts).evaluation), table.words)
    # The counts of each run, and those whose number of features sets its γ.
    runs = {underfit.UNSMOOTHED: (data.counts, data.counts)}
    if clusters:
        found = read_clusters(clusters, l).clusters.values()
        tables = replacement_table(found), shuffled_table(found, np.random.default_rng(svm.seed))
        real, shuffled = (data.moved_to(data.columns_through(each)) for each in tables)
        runs = {
            underfit.PAPER: (real, real),
            underfit.SHUFFLED: (shuffled, shuffled),
            underfit.FIXED_GAMMA: (real, data.counts),
        }
    splits = fold_splits(split, svm)
    scored = [
        underfit.AtEachCost(
            name, theta, *underfit.predicted_at_each_cost(*counts, split.truth, splits, costs)
        )
        for name, counts in runs.items()
    ]
    write_records(scored, out)
