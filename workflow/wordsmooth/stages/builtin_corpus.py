from pathlib import Path

from wordsmooth.corpora.builtin import read_builtin
from wordsmooth.stages.corpus_files import SplitSettings, write_checksums, write_corpus


def run(name: str, files: list[Path], split: SplitSettings, out: Path, checksums: Path) -> None:
    """Turn a built-in corpus's source files into the corpus table."""
    write_corpus(read_builtin(name, files), split, out)
    write_checksums(files, checksums)
