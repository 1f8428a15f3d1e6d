from pathlib import Path

from wordsmooth.corpora.own import read_own
from wordsmooth.stages.corpus_files import SplitSettings, write_checksums, write_corpus


def run(file: Path, split: SplitSettings, out: Path, checksums: Path) -> None:
    """Turn a researcher's own file into the corpus table."""
    write_corpus(read_own(file), split, out)
    write_checksums([file], checksums)
