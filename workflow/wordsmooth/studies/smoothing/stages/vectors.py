from pathlib import Path

import numpy as np

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.records import read_record, write_record
from wordsmooth.smoothing.groups import members_of
from wordsmooth.smoothing.neighbours import nearest_neighbours
from wordsmooth.vectors.settings import Word2VecSettings
from wordsmooth.vectors.word_vectors import WordVectors


def run(
    tokens: Path,
    parts: Path,
    settings: Word2VecSettings,
    out: Path,
    neighbours: Path,
    group: int | None = None,
    separator: str | None = None,
    pretrained: Path | None = None,
) -> None:
    """Vectors for one group's background texts, or for all of them if there is no `group`."""
    table, rows = read_record(TokenTable, tokens), read_record(Parts, parts).background
    if group is not None:
        rows = rows[np.isin(table.truth[rows], members_of(group, table.categories, separator))]
    if pretrained:
        counts = dict(zip(table.words, table.counts(rows).sum(axis=0).astype(int), strict=True))
        vectors = read_record(WordVectors, pretrained).counted(counts, settings.min_count)
    else:
        from wordsmooth.vectors.word2vec import train_word2vec  # gensim is slow to import

        vectors = train_word2vec(table.texts(rows), settings)
    write_record(vectors, out)
    write_record(nearest_neighbours(vectors), neighbours)
