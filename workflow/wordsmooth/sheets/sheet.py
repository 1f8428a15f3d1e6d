"""A table from any kind of file, whose rows are read as they are needed."""

import datetime
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

SAMPLE_ROWS = 1000

# A row's number in its file, and its cells.
Row = tuple[int, list[Any]]


@dataclass
class Sheet:
    """`sample` is the first rows, which `rows` yields too. `unit` is what a row's number counts.

    `types` has each column's type if the file has types. `from_excel` says that it likely came
    from a program that needs a byte-order mark to read UTF-8.
    """

    name: str
    columns: list[str]
    sample: list[list[Any]]
    rows: Iterator[Row]
    unit: str = "line"
    has_header: bool = True
    types: list[pa.DataType] | None = None
    from_excel: bool = False
    notices: list[str] = field(default_factory=list)

    def where(self, number: int) -> str:
        return f"{self.name}, {self.unit} {number}"

    def values(self, column: int) -> list[str]:
        """The column's sample values that are not blank."""
        return [text for row in self.sample if (text := as_text(row[column]).strip())]


def as_text(cell: Any) -> str:
    """A cell as it would be typed: 10 for the number 10.0, and nothing for a missing value."""
    if isinstance(cell, str):
        return cell
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e16 else repr(cell)
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False, default=as_text)
    if isinstance(cell, bytes):
        return cell.decode(errors="backslashreplace")
    return str(cell)


def arrow_type(kinds: set[type]) -> pa.DataType:
    """The type of a column that holds these Python types; text if they are mixed."""
    kinds = kinds - {type(None)}
    choices: list[tuple[set[type], pa.DataType]] = [
        ({str}, pa.string()),
        ({bool}, pa.bool_()),
        ({int}, pa.int64()),
        ({int, float}, pa.float64()),
        ({datetime.date}, pa.date32()),
        ({datetime.datetime}, pa.timestamp("us")),
    ]
    return next((kind for allowed, kind in choices if kinds <= allowed), pa.string())


def name_key(name: object) -> str:
    """The same for names that differ only in case and spacing."""
    return " ".join(as_text(name).replace("\ufeff", "").casefold().split())


def row_of(place: str) -> str:
    """What `Sheet.where` gave, without the file's name."""
    return place.rpartition(", ")[2]
