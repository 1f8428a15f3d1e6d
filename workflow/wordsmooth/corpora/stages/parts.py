from pathlib import Path

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.corpora.table import SplitSettings, corpus_parts
from wordsmooth.files.records import write_record


def run(corpus: Path, split: SplitSettings, out: Path) -> None:
    """Split the corpus into background and evaluation."""
    write_record(corpus_parts(read_parquet(corpus), split), out)
