"""Write rows, a batch at a time, in the format that a file's suffix names."""

import csv
import datetime
import json
import math
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa
import pyarrow.parquet as pq

from wordsmooth.atomic import atomic
from wordsmooth.sheets.formulas import any_risky, guard
from wordsmooth.sheets.output import Output
from wordsmooth.sheets.sheet import as_text
from wordsmooth.sheets.workbook_writer import write_workbook


def _guarded(column: Sequence[Any]) -> Sequence[str]:
    texts = [cell if type(cell) is str else as_text(cell) for cell in column]
    return list(map(guard, texts)) if any_risky(texts) else texts


def write_csv(output: Output, file: TextIO, separator: str = ",") -> None:
    """A cell that a spreadsheet would run as a formula gets an apostrophe before it."""
    writer = csv.writer(file, delimiter=separator)
    header = [tuple(map(guard, output.columns))]
    for batch in output.batches:  # the header waits, so that an early error prints nothing
        writer.writerows(header + list(zip(*map(_guarded, zip(*batch, strict=True)), strict=True)))
        header = []
    writer.writerows(header)


def _delimited(output: Output, path: Path) -> None:
    with path.open("w", encoding="utf-8-sig" if output.for_excel else "utf-8", newline="") as file:
        write_csv(output, file, "\t" if path.suffix.lower() == ".tsv" else ",")


def _distinct(columns: list[str]) -> list[str]:
    """Keys for formats that cannot hold two columns of one name."""
    keys: dict[str, None] = {}
    for number, name in enumerate(columns, 1):
        while not name or name in keys:
            name = f"{name or 'column'}_{number}"
        keys[name] = None
    return list(keys)


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity, so they become null."""
    if isinstance(value, dict):
        return {key: _finite(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_finite, value))
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _json_lines(output: Output, path: Path) -> None:
    keys = _distinct(output.columns)
    encoder = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=as_text)
    with path.open("w", encoding="utf-8") as file:
        for record in (
            dict(zip(keys, row, strict=True)) for rows in output.batches for row in rows
        ):
            try:
                file.write(encoder.encode(record) + "\n")
            except ValueError:
                file.write(encoder.encode(_finite(record)) + "\n")


def _parquet(output: Output, path: Path) -> None:
    def typed(cells: Iterable[Any], kind: pa.DataType) -> list[Any]:
        if kind == pa.string():
            return [None if cell is None else as_text(cell) for cell in cells]
        if pa.types.is_timestamp(kind):  # a workbook gives midnight as a plain date
            cells = (
                datetime.datetime.combine(c, datetime.time()) if type(c) is datetime.date else c
                for c in cells
            )
        holds_text = pa.types.is_large_string(kind) or pa.types.is_dictionary(kind)
        return [
            None if isinstance(cell, str) and not cell and not holds_text else cell
            for cell in cells
        ]

    schema = pa.schema(zip(_distinct(output.columns), output.types, strict=True))
    with pq.ParquetWriter(path, schema) as writer:
        for batch in output.batches:
            columns = map(typed, zip(*batch, strict=True), output.types)
            writer.write_table(pa.table(list(columns), schema=schema))


WRITERS: dict[str, Callable[[Output, Path], None]] = {
    ".csv": _delimited,
    ".tsv": _delimited,
    ".xlsx": write_workbook,
    ".jsonl": _json_lines,
    ".parquet": _parquet,
}


def write_file(output: Output, path: Path) -> None:
    with atomic(path) as scratch:
        WRITERS[path.suffix.lower()](output, scratch)
