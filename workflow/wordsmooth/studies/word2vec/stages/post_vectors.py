from pathlib import Path

import numpy as np

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, write_record
from wordsmooth.vectors.settings import Word2VecSettings
from wordsmooth.vectors.word2vec import train_word2vec


def run(tokens: Path, parts: Path, settings: Word2VecSettings, out: Path) -> None:
    """Train one word2vec on the whole training part."""
    rows = np.flatnonzero(~read_record(Parts, parts).evaluated)
    write_record(train_word2vec(read_record(TokenTable, tokens).texts(rows), settings), out)
