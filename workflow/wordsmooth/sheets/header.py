"""Find the header of a grid of cells, under any title rows, and line the rows up with it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from wordsmooth.errors import InputError
from wordsmooth.sheets.listing import listing
from wordsmooth.sheets.sheet import SAMPLE_ROWS, Row, Sheet, as_text, name_key
from wordsmooth.text.phrases import short

_MOST_TITLE_ROWS = 20
_TEXT_NAMES = "text texts title headline summary description message comment body content sentence"
_OTHER_NAMES = "subject question review tweet label labels category class topic tag id"
TEXT_NAMES = frozenset(_TEXT_NAMES.split())
USUAL_NAMES = TEXT_NAMES.union(_OTHER_NAMES.split())
_NUMBER_OR_DATE = re.compile(r"[-+]?\d[\d.,:/\- T]*")


def filled(cells: Sequence[Any]) -> int:
    return sum(bool(as_text(cell).strip()) for cell in cells)


def named_header(rows: Sequence[Sequence[Any]], names: Collection[str]) -> tuple[int, int]:
    """The early row with the most of `names`, and how many it has.

    A name that recurs in its column is a value, such as the label `question`.
    """
    keys = [tuple(map(name_key, row)) for row in rows]
    recurring = Counter(place for row in set(keys) for place in enumerate(row))
    fullest = 0
    best = (0, 0)
    for number, row in enumerate(keys[:_MOST_TITLE_ROWS]):
        found = {
            key for place, key in enumerate(row) if key in names and recurring[place, key] == 1
        }
        # One name is weak evidence below a row as full as this one, which would then be lost.
        if len(found) > max(best[1], filled(row) <= fullest):
            best = (number, len(found))
        fullest = max(fullest, filled(row))
    return best


def sheet_from_grid(
    name: str, rows: Iterator[Row], names: Collection[str], no_header: bool, unit: str
) -> Sheet:
    """`rows` has no blank ones. `names` are the column names that would mark a header."""
    first = list(islice(rows, SAMPLE_ROWS))
    if not first:
        raise InputError(f"{name} is empty.")
    grid = [cells for _, cells in first]
    start = 0 if no_header else _header_row(name, grid, names) + 1
    header = [as_text(cell) for cell in grid[start - 1]] if start else []
    # A separator at the end of every row is habit; at the end of one, it marks a shifted row.
    width = max(len(header), min(map(len, grid[start:]), default=0))
    if no_header:
        width = Counter(map(len, grid)).most_common(1)[0][0]
    used = [
        column
        for column in range(width)
        if any(
            as_text(row[column]).strip() for row in grid[max(start - 1, 0) :] if column < len(row)
        )
    ]
    if header and used[-1] >= len(header):
        width, used = len(header), [column for column in used if column < len(header)]
    unused = sorted(set(range(width)) - set(used))

    def lined_up(source: Iterator[Row]) -> Iterator[Row]:
        for number, cells in source:
            if len(cells) > width or (
                unused and filled([cells[c] for c in unused if c < len(cells)])
            ):
                raise InputError(
                    f"{name}, {unit} {number} has more fields than the {len(used)} columns: "
                    f"{short(' | '.join(map(as_text, cells)), 80)}. "
                    "A text that holds the separator needs double quotes around it."
                )
            if cells != header:  # files that were joined repeat it
                cells = cells + [""] * (width - len(cells))
                yield number, [cells[column] for column in used] if unused else cells

    columns = [header[c] if header else f"column_{n}" for n, c in enumerate(used, 1)]
    sample = list(lined_up(iter(first[start:])))
    sheet = Sheet(
        name, columns, [c for _, c in sample], chain(sample, lined_up(rows)), unit, bool(start)
    )
    if start > 1:
        sheet.notices.append(
            f"{name}: the header is on {unit} {first[start - 1][0]}; skipped what is above."
        )
    return sheet


def _header_row(name: str, grid: list[list[Any]], names: Collection[str]) -> int:
    number, found = named_header(grid, names)
    usual = Counter(map(filled, grid)).most_common(1)[0][0]
    if found and (filled(grid[number]) > 1 or usual == 1):
        return number
    # A title fills fewer cells than a row of data does.
    number = next(n for n, row in enumerate(grid) if filled(row) >= min(usual, max(2, usual / 2)))
    if _could_be_data(grid[number], grid[number + 1 :]):
        raise InputError(
            f"{name} seems to have no header. Its columns:\n"
            f"{listing([''] * max(map(len, grid)), grid[number:])}\n"
            "If so, pass --no-header, with --text N and --label N if need be. "
            "If the first row is a header, pass its name for the text column: --text NAME."
        )
    return number


def _could_be_data(row: list[Any], below: list[list[Any]]) -> bool:
    if filled(row) == 1:
        return True
    for column, cell in enumerate(map(name_key, row)):
        values = [name_key(other[column]) for other in below if column < len(other)]
        if cell and (cell in values or _NUMBER_OR_DATE.fullmatch(cell) or len(cell.split()) > 3):
            return True
        # A code such as T-1041 above others like it.
        if re.search(r"\d", cell) and re.sub(r"\d+", "0", cell) in {
            re.sub(r"\d+", "0", v) for v in values
        }:
            return True
    return False
