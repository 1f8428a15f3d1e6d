from pathlib import Path

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.records import read_record, write_record
from wordsmooth.studies.curves.protocol import MethodSettings, Sources, own_split


def run(
    tokens: Path,
    parts: Path,
    learned: list[Path],
    settings: MethodSettings,
    threads: int,
    out: Path,
) -> None:
    """Score one method on the corpus's own split."""
    table, split = read_record(TokenTable, tokens), read_record(Parts, parts)
    sources = Sources(table, split, learned, settings, threads)
    write_record(own_split(sources), out)
