from pathlib import Path

import numpy as np

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, write_records
from wordsmooth.vectors.settings import Word2VecSettings
from wordsmooth.vectors.word2vec import train_word2vec


def run(tokens: Path, parts: Path, share: float, settings: Word2VecSettings, out: Path) -> None:
    """Train each category's word2vec on a seeded share of the background."""
    table, rows = read_record(TokenTable, tokens), read_record(Parts, parts).background
    rows = rows[np.random.default_rng(settings.seed).random(len(rows)) < share]
    each = (rows[table.truth[rows] == code] for code in range(len(table.categories)))
    write_records([train_word2vec(table.texts(own), settings) for own in each], out)
