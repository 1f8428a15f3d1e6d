"""Show a file's columns, so that the user can choose among them."""

import shlex
from collections.abc import Sequence
from typing import Any

from wordsmooth.sheets.sheet import Sheet, as_text
from wordsmooth.text.phrases import short


def listing(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> str:
    """A line per column: its number, its name and some of its values."""
    lines = []
    for column, name in enumerate(names[:50]):
        values = dict.fromkeys(short(as_text(row[column])) for row in rows if column < len(row))
        shown = " | ".join([value for value in values if value][:3]) or "(empty)"
        lines.append(
            f"  {column + 1:>2}  {short(name, 24):<24}  {shown}"
            if name
            else f"  {column + 1:>2}  {shown}"
        )
    return "\n".join(lines + [f"  and {len(names) - 50} more"] * (len(names) > 50))


def flag_value(sheet: Sheet, column: int) -> str:
    """What to type after a flag to name the column."""
    name = sheet.columns[column]
    named = sheet.has_header and name and sheet.columns.count(name) == 1
    return shlex.quote(name) if named else str(column + 1)
