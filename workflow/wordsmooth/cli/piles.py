"""Read a pile of texts in batches, and predict them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from wordsmooth.classifier.model.columns import Column
from wordsmooth.classifier.model.model import Model
from wordsmooth.cli.terminal import notify
from wordsmooth.runtime.errors import InputError
from wordsmooth.runtime.progress import with_progress
from wordsmooth.sheets.columns import find_column, joined_text, text_columns
from wordsmooth.sheets.labels.origin import origin_reader
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.sheet import Origin, Output, Row, Rows, Sheet, as_text, characters
from wordsmooth.text.phrases import some

# A batch ends at this many cells or characters, so memory is flat in the rows.
_CELLS, _CHARACTERS = 100_000, 2_000_000
_TOTALS = re.compile(r"(grand )?(totals?|sum)[\W\d]*", re.IGNORECASE)


@contextmanager
def open_pile(
    path: Path, options: ReadOptions, model: Model | None
) -> Iterator[tuple[Sheet, list[int]]]:
    """The sheet, and its text columns."""
    remembered = model.notes.get("text", []) if model else []
    with open_sheet(path, options, remembered) as sheet:
        columns = text_columns(sheet, options, remembered)
        names = some([sheet.columns[column] for column in columns])
        notify(*sheet.take_notices(), f"{sheet.name}: text from {names}.")
        yield sheet, columns
        notify(*sheet.take_notices())


def output_beside(sheet: Sheet, added: list[Column]) -> Output:
    """For a pile's rows as they came, each with some further cells."""
    return Output(
        [*sheet.columns, *(column.name for column in added)],
        [*(sheet.types or [pa.string()] * len(sheet.columns)), *(column.kind for column in added)],
        sheet.from_excel,
        untyped=0 if sheet.types else len(sheet.columns),
    )


def group_columns(sheet: Sheet, by: list[str]) -> dict[int, str]:
    """The columns that --by names, each once, with a name to show."""
    found = {find_column(sheet, name, "--by"): name for name in by}
    return {column: sheet.columns[column] or name for column, name in found.items()}


def coded_column(sheet: Sheet, name: str | None) -> int | None:
    """The column that --coded names, which must be a person's work."""
    if name is None:
        return None
    column = find_column(sheet, name, "--coded")
    origin_of = origin_reader(sheet.name, sheet.columns, [sheet.columns[column]])
    if any(origin_of(cells).guessed for cells in sheet.sample):
        raise InputError(f"--coded takes a person's labels, and those in {name} are a machine's.")
    return column


def without_totals(sheet: Sheet) -> Iterator[Row]:
    """Its rows, but for a last one that holds only the word Total and numbers."""
    last = None
    for row in sheet.rows:
        if last:
            yield last
        last = row
    if last and _TOTALS.fullmatch(" ".join(map(as_text, last[1])).strip()):
        sheet.notices.append(f"{sheet.where(last[0])} is a row of totals, and was left out.")
    elif last:
        yield last


class RowBatch(NamedTuple):
    """Some rows, and the number of each in its `origin`."""

    origin: Origin
    numbers: list[int]
    rows: Rows

    def texts(self, columns: list[int]) -> list[str]:
        numbered = zip(self.numbers, self.rows, strict=True)
        return [joined_text(self.origin, number, cells, columns) for number, cells in numbered]


def batches(sheet: Sheet, model: Model, only: Iterable[Row] | None = None) -> Iterator[RowBatch]:
    """Of all its rows, or `only` of those."""
    most = max(1, min(_CELLS // len(sheet.columns), model.texts_at_once))
    numbers, rows, size = [], [], 0
    for number, cells in with_progress(sheet.rows if only is None else only, "Rows read"):
        numbers.append(number)
        rows.append(cells)
        size += characters(cells)
        if len(rows) == most or size > _CHARACTERS:
            yield RowBatch(sheet.origin, numbers, rows)
            numbers, rows, size = [], [], 0
    if rows:
        yield RowBatch(sheet.origin, numbers, rows)
