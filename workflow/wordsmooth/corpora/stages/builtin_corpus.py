from pathlib import Path

from wordsmooth.corpora.builtin import read_builtin
from wordsmooth.corpora.parquet import write_parquet
from wordsmooth.corpora.table import corpus_table
from wordsmooth.files.records import write_checksums


def run(name: str, files: list[Path], out: Path, checksums: Path) -> None:
    """Turn a built-in corpus's source files into the corpus table."""
    write_parquet(corpus_table(read_builtin(name, files)), out)
    write_checksums(files, checksums)
