from pathlib import Path

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.corpora.parts import Parts
from wordsmooth.files.records import read_record, write_record
from wordsmooth.stats.folds import corpus_folds


def run(corpus: Path, parts: Path, count: int, seed: int, out: Path) -> None:
    """Assign the evaluation texts to folds, or refuse a corpus that is too small."""
    write_record(corpus_folds(read_parquet(corpus), read_record(Parts, parts), count, seed), out)
