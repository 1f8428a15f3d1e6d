from pathlib import Path

from wordsmooth.corpora.parquet import read_part
from wordsmooth.corpora.table import BACKGROUND
from wordsmooth.records import write_record
from wordsmooth.vectors.word2vec import Word2VecSettings, train_word2vec


def run(tokens: Path, settings: Word2VecSettings, out: Path) -> None:
    """Train one word2vec on the whole training part."""
    write_record(train_word2vec(read_part(tokens, BACKGROUND)["tokens"].to_pylist(), settings), out)
