"""Read a pile of texts in batches, and predict them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from wordsmooth.classifier.model.columns import Column
from wordsmooth.classifier.model.model import Model
from wordsmooth.cli.terminal import notify
from wordsmooth.runtime.progress import with_progress
from wordsmooth.sheets.columns import find_column, joined_text, text_columns
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.sheet import Origin, Output, Rows, Sheet, characters
from wordsmooth.text.phrases import some

# A batch ends at this many cells or characters, so memory is flat in the rows.
_CELLS, _CHARACTERS = 100_000, 2_000_000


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


class RowBatch(NamedTuple):
    """Some rows, and the number of each in its `origin`."""

    origin: Origin
    numbers: list[int]
    rows: Rows

    def texts(self, columns: list[int]) -> list[str]:
        numbered = zip(self.numbers, self.rows, strict=True)
        return [joined_text(self.origin, number, cells, columns) for number, cells in numbered]


def batches(sheet: Sheet, model: Model) -> Iterator[RowBatch]:
    most = max(1, min(_CELLS // len(sheet.columns), model.texts_at_once))
    numbers, rows, size = [], [], 0
    for number, cells in with_progress(sheet.rows, "Rows read"):
        numbers.append(number)
        rows.append(cells)
        size += characters(cells)
        if len(rows) == most or size > _CHARACTERS:
            yield RowBatch(sheet.origin, numbers, rows)
            numbers, rows, size = [], [], 0
    if rows:
        yield RowBatch(sheet.origin, numbers, rows)
