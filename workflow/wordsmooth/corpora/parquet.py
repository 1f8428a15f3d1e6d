"""Corpus and token tables on disk."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from wordsmooth.files.atomic import atomic


def write_parquet(table: pa.Table, path: Path) -> None:
    with atomic(path) as scratch:
        pq.write_table(table, scratch)


def read_parquet(path: Path, columns: list[str] | None = None) -> pa.Table:
    return pq.ParquetFile(path).read(columns, use_threads=False)
