"""JSON Lines and Parquet, whose columns have names and whose values have types."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from wordsmooth.errors import InputError
from wordsmooth.sheets.sheet import SAMPLE_ROWS, Row, Sheet, arrow_type


def _sheet(
    name: str, columns: list[str], rows: Iterator[Row], unit: str, types: list[pa.DataType]
) -> Sheet:
    if not columns:
        raise InputError(f"{name} is empty.")
    sample = list(islice(rows, SAMPLE_ROWS))
    return Sheet(name, columns, [c for _, c in sample], chain(sample, rows), unit, types=types)


def read_json_lines(lines: Callable[[], Iterator[str]], name: str) -> Sheet:
    """`lines` opens the file anew: a first pass finds every key, since any line may add one."""

    def objects() -> Iterator[tuple[int, dict[str, Any]]]:
        for number, line in enumerate(lines(), 1):
            if line.strip():
                try:
                    record = json.loads(line)
                    if "\\ud" in line.lower():  # half an emoji cannot be written out again
                        json.dumps(record, ensure_ascii=False).encode()
                except (ValueError, RecursionError) as error:
                    raise InputError(
                        f"{name}, line {number} is not one JSON object: {error}"
                    ) from error
                if not isinstance(record, dict):
                    raise InputError(f"{name}, line {number} is not one JSON object.")
                yield number, record

    kinds: dict[str, set[type]] = defaultdict(set)
    for _, record in objects():
        for key, value in record.items():
            kinds[key].add(str if type(value) is int and abs(value) >= 2**63 else type(value))
    rows = ((number, [record.get(key) for key in kinds]) for number, record in objects())
    return _sheet(name, list(kinds), rows, "line", list(map(arrow_type, kinds.values())))


def read_parquet_sheet(path: Path, name: str) -> Sheet:
    file = pq.ParquetFile(path, pre_buffer=False, buffer_size=2**20)
    cells = (
        list(row)
        for batch in file.iter_batches(batch_size=SAMPLE_ROWS)
        for row in zip(*(column.to_pylist() for column in batch.columns), strict=True)
    )
    return _sheet(
        name, file.schema_arrow.names, enumerate(cells, 1), "row", file.schema_arrow.types
    )
