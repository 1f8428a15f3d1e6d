from pathlib import Path

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, write_json
from wordsmooth.smoothing.category_clusters import ClusterSettings, category_clusters
from wordsmooth.smoothing.counts import WordCounts
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.smoothing.protocol import Smoothing
from wordsmooth.studies.smoothing.sampled_vectors import read_models
from wordsmooth.studies.smoothing.specifications.draws import Draw
from wordsmooth.studies.smoothing.specifications.scoring import Scoring


def run(
    tokens: Path,
    parts: Path,
    folds: Path,
    vectors: Path,
    neighbours: Path,
    draws: list[Draw],
    seed: int,
    out: Path,
) -> None:
    """Cluster once, and score the `draws`, which agree on the vectors and clusters."""
    table, split = read_record(TokenTable, tokens), read_record(Folds, folds)
    theta, k, sigma, l = (draws[0][name] for name in ("theta", "k", "sigma", "l"))
    settings = ClusterSettings(theta, k, sigma, [l], seed)
    clusters = {
        name: category_clusters(*model, settings)[l]
        for name, model in zip(table.categories, read_models(vectors, neighbours), strict=True)
    }
    scoring = Scoring(
        WordCounts(table.counts(read_record(Parts, parts).evaluation), table.words),
        split,
        Smoothing(split.categories, theta, l, clusters, {name: name for name in clusters}),
        seed,
    )
    rows = [row for n, draw in enumerate(draws) for row in scoring.rows(draw, with_invalid=n == 0)]
    write_json(rows, out)
