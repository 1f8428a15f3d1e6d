from pathlib import Path

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.records import read_record, write_record
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.curves.protocol import MethodSettings, Sources, learning_curve


def run(
    tokens: Path,
    parts: Path,
    folds: Path,
    learned: list[Path],
    settings: MethodSettings,
    sizes: list[int],
    max_texts: int,
    threads: int,
    out: Path,
) -> None:
    """Score one method at each size."""
    table, split = read_record(TokenTable, tokens), read_record(Parts, parts)
    sources = Sources(table, split, learned, settings, threads)
    write_record(learning_curve(sources, read_record(Folds, folds), sizes, max_texts), out)
