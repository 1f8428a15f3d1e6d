from itertools import combinations, groupby
from pathlib import Path

import numpy as np

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, write_json
from wordsmooth.smoothing.category_clusters import ClusterSettings, category_clusters
from wordsmooth.smoothing.counts import WordCounts
from wordsmooth.smoothing.neighbours import word_pairs
from wordsmooth.smoothing.pooled_clusters import PooledSettings, pooled_clusters
from wordsmooth.smoothing.replacement import Member
from wordsmooth.stats.folds import Folds
from wordsmooth.stats.gains import compared_scores
from wordsmooth.studies.smoothing.explanations.planted import recovery, true_clusters, word_of
from wordsmooth.studies.smoothing.protocol import Smoothing, cross_validate, fold_splits
from wordsmooth.studies.smoothing.sampled_vectors import Sample, read_models
from wordsmooth.studies.trial import Trial
from wordsmooth.svm.learner import SvmSettings


def run(
    tokens: Path,
    parts: Path,
    folds: Path,
    vectors: list[Path],
    neighbours: list[Path],
    sample: Sample,
    paper: ClusterSettings,
    pooled: PooledSettings,
    svm: SvmSettings,
    out: Path,
) -> None:
    """Score each way of merging the planted spellings, for one `sample` of the background.

    `vectors` and `neighbours` have the file of the categories' models, and then the pooled one's.
    """
    table, split = read_record(TokenTable, tokens), read_record(Folds, folds)
    rows = read_record(Parts, parts)
    data = WordCounts(table.counts(rows.evaluation), table.words)
    own, (shared,) = map(read_models, vectors, neighbours)
    found = {
        "oracle": (
            [true_clusters(table.words)],
            [pair for _, same in groupby(table.words, word_of) for pair in combinations(same, 2)],
        ),
        "paper": (
            [category_clusters(*model, paper)[paper.l[0]] for model in own],
            [pair for model in own for pair in word_pairs(*model, paper.k, paper.theta)],
        ),
        "pooled": ([pooled_clusters(*shared, pooled)], word_pairs(*shared, pooled.k, pooled.theta)),
    }

    def predicted(clusters: list[list[Member]]) -> np.ndarray:
        smoothing = Smoothing(
            split.categories, clusters={str(n): c for n, c in enumerate(clusters)}
        )
        trial = Trial(data, split.truth, fold_splits(split, svm), svm, smoothing)
        return cross_validate("planted", "tables.merged", trial, split.count).predicted

    baseline = predicted([])
    frequency = dict(zip(table.words, data.counts.sum(axis=0), strict=True))
    scores = [
        {"background": len(sample.background(rows)), "method": method}
        | compared_scores(predicted(clusters), baseline, split)
        | recovery(pairs, frequency)
        for method, (clusters, pairs) in found.items()
    ]
    write_json(scores, out)
