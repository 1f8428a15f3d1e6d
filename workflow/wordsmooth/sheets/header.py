"""Find the header of a grid of cells, under any title rows, and line the rows up with it."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain
from typing import Any

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.sheet import Origin, Row, Sheet, as_text, first_rows, listing, name_key
from wordsmooth.text.phrases import counted, short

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
    origin: Origin, source: Callable[[], Iterator[Row]], names: Collection[str], no_header: bool
) -> Sheet:
    """A sheet of the rows that `source` yields, none blank, under a header that `names` mark."""
    name, rows = origin.name, source()
    first = first_rows(rows)
    if not first:
        raise InputError(f"{name} is empty.")
    grid = [cells for _, cells in first]
    start = 0 if no_header else _header_row(name, grid, names) + 1
    header = [as_text(cell) for cell in grid[start - 1]] if start else []
    notices = []
    if start > 1:
        notices.append(
            f"{name}: the header is on {origin.row(first[start - 1][0])}; skipped what is above."
        )
    if extra := _survey_header_rows(header, grid[start : start + 2]):
        notices.append(f"{name}: skipped {counted(extra, 'more header row')} of a survey tool.")
        del first[start : start + extra], grid[start : start + extra]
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

    short_rows: list[int] = []

    def lined_up(some: Iterator[Row]) -> Iterator[Row]:
        for number, cells in some:
            if len(cells) > width or (
                unused and filled([cells[c] for c in unused if c < len(cells)])
            ):
                raise InputError(
                    f"{origin.where(number)} has more fields than the {len(used)} columns: "
                    f"{short(' | '.join(map(as_text, cells)), 80)}. "
                    "A text that holds the separator needs double quotes around it."
                )
            if len(cells) <= used[-1]:
                short_rows.append(number)
            if cells != header or len(used) == 1:  # files that were joined repeat the header
                cells = cells + [""] * (width - len(cells))
                yield number, [cells[column] for column in used] if unused else cells

    def the_rest() -> Iterator[Row]:
        yield from lined_up(rows)
        if short_rows:
            shown = ", ".join(map(origin.row, short_rows[:5])) + " and more" * (len(short_rows) > 5)
            notices.append(
                f"{name}: too few fields in {counted(len(short_rows), 'row')}, read as empty: "
                f"{shown}. A text with a line break needs double quotes around it."
            )

    sample = list(lined_up(iter(first[start:])))
    return Sheet(
        origin,
        columns=[header[c] if header else f"column_{n}" for n, c in enumerate(used, 1)],
        sample=[cells for _, cells in sample],
        rows=chain(sample, the_rest()),
        length=lambda: sum(1 for _ in source()) - start - extra,
        has_header=bool(start),
        notices=notices,
    )


def _survey_header_rows(header: list[str], below: list[list[Any]]) -> int:
    """Count the rows under the header that Qualtrics or SurveyMonkey adds: questions and ids."""
    keys = [[name_key(cell) for cell in row] for row in below]
    for count, row in enumerate(keys, 1):
        if any(key.startswith(('{"importid"', "{'importid'")) for key in row):
            return count
    if not header or not keys:
        return 0
    qualtrics = ("responseid", "response id") in zip(map(name_key, header), keys[0], strict=False)
    surveymonkey = not keys[0][0] and {"open-ended response", "response"} & set(keys[0])
    return int(bool(qualtrics or surveymonkey))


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
            "If the first row is a header, pass its name for the text column: --text NAME. "
            "If the columns are split wrongly, pass --separator."
        )
    return number


def _could_be_data(row: list[Any], below: list[list[Any]]) -> bool:
    if filled(row) == 1:
        return True
    for column, cell in enumerate(map(name_key, row)):
        values = [name_key(other[column]) for other in below if column < len(other)]
        if cell and (cell in values or _NUMBER_OR_DATE.fullmatch(cell)):
            return True
        # A code such as T-1041 above others like it.
        if re.search(r"\d", cell) and re.sub(r"\d+", "0", cell) in {
            re.sub(r"\d+", "0", v) for v in values
        }:
            return True
    return False
