"""What both kinds of corpus stage write."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wordsmooth.corpora.table import corpus_table, seeded_parts
from wordsmooth.stages.parquet import write_parquet
from wordsmooth.stages.records import write_json


@dataclass(frozen=True)
class SplitSettings:
    background_share: float
    seed: int


def write_corpus(
    rows: Sequence[tuple[str, str, str | None]], split: SplitSettings, out: Path
) -> None:
    """Write rows of text, label and part; rows without parts are split at random."""
    texts, labels = [row[0] for row in rows], [row[1] for row in rows]
    parts = [part for _, _, part in rows if part]
    parts = parts or seeded_parts(texts, labels, split.background_share, split.seed)
    write_parquet(corpus_table(texts, labels, parts), out)


def write_checksums(files: list[Path], out: Path) -> None:
    write_json({file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in files}, out)
