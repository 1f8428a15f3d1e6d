from pathlib import Path

from wordsmooth.files.records import write_record
from wordsmooth.studies.curves.protocol import MethodSettings, corpus_trial, own_split


def run(
    tokens: Path,
    parts: Path,
    learned: list[Path],
    settings: MethodSettings,
    threads: int,
    out: Path,
) -> None:
    """Score one method on the corpus's own split."""
    write_record(own_split(corpus_trial(tokens, parts, learned, settings, threads), settings), out)
