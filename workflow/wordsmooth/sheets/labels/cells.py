"""A row's labels, from one cell, a list in a cell, or several columns."""

import ast
import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.spelling import label_key
from wordsmooth.sheets.sheet import as_text
from wordsmooth.text.phrases import short

_YES = frozenset(["1", "x", "yes", "y", "true", "checked", "selected", "✓", "✔"])
_NO = frozenset(["", "0", "no", "n", "false", "unchecked", "not selected", "-"])
_LONGEST_LIST = 10_000  # characters

Cell = str | tuple[str, ...]
Cells = tuple[Cell, ...]


def plain(cell: Any) -> Cell:
    return tuple(map(as_text, cell)) if isinstance(cell, list) else as_text(cell)


def are_marks(values: Iterable[str]) -> bool:
    keys = set(map(label_key, values))
    return bool(keys & _YES) and keys <= _YES | _NO


def listed_labels(
    rows: Sequence[Cells], separators: Sequence[str]
) -> tuple[list[tuple[str, ...]], bool]:
    """The labels that each row's cells name, and whether any cell is a list of several."""
    cells = {cell for row in set(rows) for cell in row}
    written = {cell: _written_list(cell) for cell in cells}
    several = any(len(found or ()) > 1 for found in written.values())

    def labels(cell: Cell) -> Iterable[str]:
        if not isinstance(cell, str):
            return cell
        if (found := written[cell]) is not None and (several or separators):
            return found
        for other in separators[1:]:
            cell = cell.replace(other, separators[0])
        return cell.split(separators[0]) if separators else [cell]

    named = {row: tuple(n for cell in row for n in labels(cell) if n.strip()) for row in set(rows)}
    return [named[row] for row in rows], several


def _written_list(cell: Cell) -> tuple[str, ...] | None:
    """A list as JSON or pandas writes it."""
    if not isinstance(cell, str):
        return cell
    if (text := cell.strip()).startswith("[") and len(text) < _LONGEST_LIST:
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                if isinstance(found := parse(text), list):
                    return tuple(map(as_text, found))
    return None


def marked_labels(
    rows: Sequence[Cells], headings: Sequence[str], where: Callable[[int], str]
) -> list[tuple[str, ...]] | None:
    """The headings of each row's marked columns; or None if the columns hold labels instead."""
    counts = Counter(rows)
    keys = {cell: label_key(as_text(cell)) for row in counts for cell in row}
    votes = sum(
        count * (1 if keys[cell] in _YES | _NO else -1)
        for row, count in counts.items()
        for cell in row
        if keys[cell]
    )
    # A label never stands twice in a row, and a mark such as 2 does.
    twice = sum(n for row, n in counts.items() if len(f := [*filter(None, row)]) > len(set(f)))
    if votes <= 0 and twice <= len(rows) / 2:
        return None
    for row in counts:
        for heading, cell in zip(headings, row, strict=True):
            if keys[cell] not in _YES | _NO:
                raise InputError(
                    f"{where(rows.index(row))}: “{short(as_text(cell))}” in the column {heading} "
                    "is not a mark. Mark a label with 1, x or yes, and its absence with 0, no or "
                    "nothing."
                )
    named = {
        row: tuple(name for name, cell in zip(headings, row, strict=True) if keys[cell] in _YES)
        for row in counts
    }
    return [named[row] for row in rows]
