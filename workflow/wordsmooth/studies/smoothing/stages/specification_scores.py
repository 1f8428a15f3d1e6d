from pathlib import Path

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, read_records, write_json
from wordsmooth.smoothing.category_clusters import ClusterSettings, category_clusters
from wordsmooth.smoothing.counts import WordCounts
from wordsmooth.smoothing.neighbours import nearest_neighbours
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.smoothing.protocol import Smoothing
from wordsmooth.studies.smoothing.specifications.draws import Draw
from wordsmooth.studies.smoothing.specifications.scoring import Scoring
from wordsmooth.vectors.word_vectors import WordVectors


def run(
    tokens: Path, parts: Path, folds: Path, vectors: Path, draws: list[Draw], seed: int, out: Path
) -> None:
    """Cluster once, and score the `draws`, which agree on the vectors and clusters."""
    table, split = read_record(TokenTable, tokens), read_record(Folds, folds)
    theta, k, sigma, l = (draws[0][name] for name in ("theta", "k", "sigma", "l"))
    settings = ClusterSettings(theta, k, sigma, [l], seed)
    clusters = {
        name: category_clusters(words, nearest_neighbours(words), settings)[l]
        for name, words in zip(table.categories, read_records(WordVectors, vectors), strict=True)
    }
    scoring = Scoring(
        WordCounts(table.counts(read_record(Parts, parts).evaluation), table.words),
        split,
        Smoothing(split.categories, theta, l, clusters, {name: name for name in clusters}),
        seed,
    )
    rows = [row for n, draw in enumerate(draws) for row in scoring.rows(draw, with_invalid=n == 0)]
    write_json(rows, out)
