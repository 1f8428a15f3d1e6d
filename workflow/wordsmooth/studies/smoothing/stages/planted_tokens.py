from pathlib import Path

from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, write_record
from wordsmooth.studies.smoothing.explanations.planted import planted


def run(tokens: Path, spellings: int, seed: int, out: Path) -> None:
    """Give each word so many spellings, in both parts of the corpus."""
    write_record(planted(read_record(TokenTable, tokens), spellings, seed), out)
