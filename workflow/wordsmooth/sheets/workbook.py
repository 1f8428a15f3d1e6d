"""Excel and OpenDocument workbooks."""

import re
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import IO, Any

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.header import filled, named_header, sheet_from_grid
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.sheet import ErrorCell, Origin, Row, Sheet, arrow_type, first_rows, name_key

MAX_UNPACKED_BYTES = 2**30
MAX_CELLS = 50_000_000
# A sheet of more cells than this needs one in twenty filled, or a stray cell costs gigabytes.
_MOST_SPARSE_CELLS, _CELLS_PER_VALUE = 2_000_000, 20
_FILLED_CELL = re.compile(
    rb'<(?:\w{1,9}:)?c [^<>]{0,200}?r="([A-Z]{1,3})(\d{1,7})"[^<>]{0,200}(?<!/)><(?!/)'
)


def read_workbook(path: Path, name: str, names: Collection[str], options: ReadOptions) -> Sheet:
    _check_size(path, name)
    merges = path.suffix.lower() != ".ods"  # calamine reads them from the other formats only
    try:
        with CalamineWorkbook.from_path(path) as book:
            grids = {
                title: _rows(book, title, merges) for title in _titles(book, name, options.sheet)
            }
    except CalamineError as error:
        raise InputError(f"{name} cannot be read as a workbook: {error}") from error
    # Of several sheets, one must stand out: by having rows at all, or else by its header.
    titles = [title for title, rows in grids.items() if len(rows) > 1] or list(grids)[:1]
    headed = [
        t for t in titles if named_header([c for _, c in first_rows(iter(grids[t]))], names)[1]
    ]
    if len(titles) > 1 and len(headed) != 1:
        raise InputError(
            f"{name} has the sheets {', '.join(titles)}. Choose one with --sheet NAME."
        )
    title = (headed or titles)[0]
    sheet = sheet_from_grid(
        Origin(name, first_offset=0), lambda: iter(grids[title]), names, options.no_header
    )
    rows = list(sheet.rows)
    sheet.types = [
        arrow_type({type(cells[column]) for _, cells in rows if cells[column] != ""})
        for column in range(len(sheet.columns))
    ]
    sheet.rows, sheet.from_excel = iter(rows), True
    if len(titles) > 1:
        sheet.notices.append(f"{name}: reading the sheet {title}.")
    return sheet


def _titles(book: CalamineWorkbook, name: str, wanted: str | None) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        found = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    else:
        found = [sheet.name for sheet in sheets if name_key(sheet.name) == name_key(wanted)]
        found = found or [sheet.name for n, sheet in enumerate(sheets, 1) if str(n) == wanted]
    if not found:
        titles = ", ".join(sheet.name for sheet in sheets)
        raise InputError(
            f"{name} has no sheet {wanted or 'on show'}. For --sheet, it has: {titles}."
        )
    return found


def _rows(book: CalamineWorkbook, title: str, merges: bool) -> list[Row]:
    def plain(cell: Any) -> Any:
        if isinstance(cell, CellError):
            return ErrorCell(cell.value)
        whole = isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53
        return int(cell) if whole else cell

    sheet = book.get_sheet_by_name(title, load_merged_cells=merges)
    grid: list[list[Any]] = [list(map(plain, row)) for row in sheet.to_python(preserve_errors=True)]
    top, left = sheet.start or (0, 0)
    # A label merged down several rows is stored only in the first.
    for (first, column), (last, _) in sheet.merged_cell_ranges or () if merges else ():
        if first >= top and 0 <= column - left < sheet.width:
            for row in grid[first - top + 1 : last - top + 1]:
                if filled(row):
                    row[column - left] = grid[first - top][column - left]
    return [(number, cells) for number, cells in enumerate(grid, top + 1) if filled(cells)]


def _check_size(path: Path, name: str) -> None:
    """Refuse a workbook that is too large to read: each sheet is held as a whole rectangle."""
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{name} unpacks to over the limit of 1 GB. Save it as CSV.")
        for member in archive.namelist():
            if "worksheets/" in member and member.endswith(".xml"):
                with archive.open(member) as part:
                    _check_extent(part, name)


def _check_extent(part: IO[bytes], name: str) -> None:
    """Refuse a sheet whose filled cells span too much. Its stated size counts formatted ones."""
    values, rest = 0, b""
    lowest = rightmost = (b"A", b"1")
    while block := part.read(2**22):
        whole, mark, unfinished = (rest + block).rpartition(b"row>")
        rest = unfinished[-(2**22) :]
        if cells := _FILLED_CELL.findall(whole + mark):
            values += len(cells)
            lowest = max(lowest, *cells, key=lambda cell: int(cell[1]))
            rightmost = max(rightmost, *cells, key=lambda cell: (len(cell[0]), cell[0]))
    width = sum((letter - 64) * 26**n for n, letter in enumerate(rightmost[0][::-1]))
    limit = min(MAX_CELLS, max(_MOST_SPARSE_CELLS, _CELLS_PER_VALUE * values))
    if width * int(lowest[1]) > limit:
        corners = " and ".join(dict.fromkeys(b"".join(c).decode() for c in (lowest, rightmost)))
        raise InputError(
            f"{name} has a sheet that reaches cell {corners}, over the limit of {limit:,} cells "
            f"for one with {values:,} values. Delete any stray cell, or save the sheet as CSV."
        )
