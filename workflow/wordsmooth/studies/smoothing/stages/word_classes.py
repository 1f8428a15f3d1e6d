from pathlib import Path

import numpy as np

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record
from wordsmooth.smoothing.cluster_files import write_clusters
from wordsmooth.smoothing.distributional import distributional_clusters
from wordsmooth.smoothing.stems import stem_clusters


def run(tokens: Path, parts: Path, clusters: int | None, seed: int, out: Path) -> None:
    """Find so many `clusters` by the background's labels or, given no number, by stemming."""
    table, rows = read_record(TokenTable, tokens), read_record(Parts, parts).background
    if clusters:
        members = distributional_clusters(
            table.words, table.counts(rows), table.truth[rows], clusters, seed
        )
    else:
        members = stem_clusters(table.words, np.bincount(table.ids), seed)
    write_clusters({None: {"all": members}}, {"all": len(members)}, {}, out)
