from pathlib import Path

import numpy as np

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, write_record
from wordsmooth.smoothing.groups import members_of
from wordsmooth.smoothing.neighbours import nearest_neighbours
from wordsmooth.vectors.settings import Word2VecSettings
from wordsmooth.vectors.word_vectors import WordVectors


def run(
    tokens: Path,
    parts: Path,
    pretrained: Path | None,
    group: str,
    separator: str | None,
    settings: Word2VecSettings | None,
    out: Path,
    neighbours: Path,
) -> None:
    """Vectors for the background texts of the group with this number, or else for all of them.

    With no `settings`, they are the `pretrained` ones as they stand.
    """
    table, rows = read_record(TokenTable, tokens), read_record(Parts, parts).background
    if group.isdigit():
        rows = rows[np.isin(table.truth[rows], members_of(int(group), table.categories, separator))]
    if pretrained:
        vectors = read_record(WordVectors, pretrained)
        if settings:
            counts = dict(zip(table.words, table.counts(rows).sum(axis=0).astype(int), strict=True))
            vectors = vectors.counted(counts, settings.min_count)
    else:
        from wordsmooth.vectors.word2vec import train_word2vec  # gensim is slow to import

        assert settings
        vectors = train_word2vec(table.texts(rows), settings)
    write_record(vectors, out)
    write_record(nearest_neighbours(vectors), neighbours)
