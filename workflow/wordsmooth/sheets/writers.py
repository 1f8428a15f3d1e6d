"""Write rows, a batch at a time, in the format that a file's suffix names."""

import csv
import datetime
import json
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa
import pyarrow.parquet as pq

from wordsmooth.atomic import atomic
from wordsmooth.errors import InputError
from wordsmooth.sheets.formulas import guard
from wordsmooth.sheets.sheet import as_text

_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767


@dataclass(frozen=True)
class Output:
    """`for_excel` starts a CSV or TSV file with the byte-order mark that Excel needs.

    In a workbook, the columns named in `choices` get a drop-down of those values.
    """

    columns: list[str]
    types: list[pa.DataType]
    batches: Iterable[list[list[Any]]]
    for_excel: bool
    choices: dict[str, list[str]] = field(default_factory=dict)


def write_csv(output: Output, file: TextIO, separator: str = ",") -> None:
    """A cell that a spreadsheet would run as a formula gets an apostrophe before it."""
    writer = csv.writer(file, delimiter=separator)
    header = [list(map(guard, output.columns))]
    for batch in output.batches:  # the header waits, so that an early error prints nothing
        writer.writerows(header + [[guard(as_text(cell)) for cell in row] for row in batch])
        header = []
    writer.writerows(header)


def _delimited(output: Output, path: Path) -> None:
    with path.open("w", encoding="utf-8-sig" if output.for_excel else "utf-8", newline="") as file:
        write_csv(output, file, "\t" if path.suffix.lower() == ".tsv" else ",")


def _distinct(columns: list[str]) -> list[str]:
    """Keys for formats that cannot hold two columns of one name."""
    keys: list[str] = []
    for number, name in enumerate(columns, 1):
        while not name or name in keys:
            name = f"{name or 'column'}_{number}"
        keys.append(name)
    return keys


def _json_lines(output: Output, path: Path) -> None:
    keys, encoder = _distinct(output.columns), json.JSONEncoder(ensure_ascii=False, default=as_text)
    with path.open("w", encoding="utf-8") as file:
        for batch in output.batches:
            for row in batch:
                # JSON has no NaN.
                cells = (None if cell != cell else cell for cell in row)
                file.write(encoder.encode(dict(zip(keys, cells, strict=True))) + "\n")


def _parquet(output: Output, path: Path) -> None:
    def typed(cells: Iterable[Any], kind: pa.DataType) -> list[Any]:
        if kind == pa.string():
            return [None if cell is None else as_text(cell) for cell in cells]
        holds_text = pa.types.is_large_string(kind) or pa.types.is_dictionary(kind)
        return [None if cell == "" and not holds_text else cell for cell in cells]

    schema = pa.schema(zip(_distinct(output.columns), output.types, strict=True))
    with pq.ParquetWriter(path, schema) as writer:
        for batch in output.batches:
            columns = map(typed, zip(*batch, strict=True), output.types)
            writer.write_table(pa.table(list(columns), schema=schema))


def _workbook(output: Output, path: Path) -> None:
    import xlsxwriter

    book = xlsxwriter.Workbook(
        path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True}
    )
    sheet, bold = book.add_worksheet("Predictions"), book.add_format({"bold": True})
    formats = {
        datetime.date: book.add_format({"num_format": "yyyy-mm-dd"}),
        datetime.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
    }

    def write(row: int, cells: list[Any], style: Any = None) -> None:
        if row >= _EXCEL_ROWS or len(cells) > _EXCEL_COLUMNS:
            raise InputError(
                f"A sheet holds {_EXCEL_ROWS:,} rows of {_EXCEL_COLUMNS:,} columns. Write CSV."
            )
        for column, cell in enumerate(cells):
            if type(cell) is bool:
                sheet.write_boolean(row, column, cell)
            # Excel keeps 15 digits, so a longer number stays whole only as text.
            elif (type(cell) is int and abs(cell) < 1e15) or (
                type(cell) is float and math.isfinite(cell)
            ):
                sheet.write_number(row, column, cell)
            elif type(cell) in formats and cell.year > 1900 and not getattr(cell, "tzinfo", None):
                sheet.write_datetime(row, column, cell, formats[type(cell)])
            elif len(text := as_text(cell)) > _EXCEL_CHARACTERS:
                raise InputError(
                    f"Output row {row + 1} has a text over Excel's limit of {_EXCEL_CHARACTERS:,} "
                    "characters. Write CSV."
                )
            elif text:
                sheet.write_string(row, column, text, style)

    sheet.freeze_panes(1, 0)
    sheet.set_column(0, len(output.columns) - 1, 22)
    try:
        write(0, output.columns, bold)
        for number, cells in enumerate((row for batch in output.batches for row in batch), 1):
            write(number, cells)
        _add_choices(book, sheet, output)
        book.close()
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None
    finally:
        sheet.row_data_fh.close()


def _add_choices(book: Any, sheet: Any, output: Output) -> None:
    """The values stand on a hidden sheet, since a list written in place holds 255 characters."""
    for number, (name, values) in enumerate(output.choices.items(), 1):
        hidden = book.add_worksheet(f"Choices{number}")
        hidden.hide()
        for row, value in enumerate(values):
            hidden.write_string(row, 0, value)
        source, column = f"=Choices{number}!$A$1:$A${len(values)}", output.columns.index(name)
        rule = {"validate": "list", "source": source, "error_type": "warning"}
        sheet.data_validation(1, column, max(sheet.dim_rowmax, 1), column, rule)


WRITERS: dict[str, Callable[[Output, Path], None]] = {
    ".csv": _delimited,
    ".tsv": _delimited,
    ".xlsx": _workbook,
    ".jsonl": _json_lines,
    ".parquet": _parquet,
}


def write_file(output: Output, path: Path) -> None:
    with atomic(path) as scratch:
        WRITERS[path.suffix.lower()](output, scratch)
