"""A worksheet's rows as XML, a batch at a time, so that several processes can share the work.

Cell by cell, XlsxWriter takes six times as long as predicting. The compiled writers cannot make the
drop-downs' hidden sheet, or keep two columns of one name.
"""

import datetime
import math
import re
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from wordsmooth.sheets.sheet import Output, Rows, as_text

MOST_CHARACTERS = 32_767
# One that reads back as typed, unlike 007 and 1.10. Excel keeps 15 digits.
_PLAIN_NUMBER = re.compile(r"(?=.{1,15}$)(?!-0$|-?0\.0000)-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")
# Excel writes a character that XML cannot hold as _xHHHH_, and so the _ of a text like that too.
_SPECIAL = re.compile(r"[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_DAY_ZERO = datetime.datetime(1899, 12, 30)


class Style(IntEnum):
    """A cell names its format by this number."""

    PLAIN, BOLD, DATE, TIME, WRAPPED, PERCENTAGE = range(6)


STYLES: dict[Style, dict[str, Any]] = {
    Style.BOLD: {"bold": True},
    Style.DATE: {"num_format": "yyyy-mm-dd"},
    Style.TIME: {"num_format": "yyyy-mm-dd hh:mm:ss"},
    Style.WRAPPED: {"text_wrap": True, "valign": "top"},
    Style.PERCENTAGE: {"num_format": "0.0%"},
}


def column_style(output: Output, name: str) -> Style:
    if name in output.wide:
        return Style.WRAPPED
    return Style.PERCENTAGE if name in output.percentages else Style.PLAIN


def header_xml(output: Output) -> list[str | None]:
    return _joined([_cells([name], Style.BOLD, untyped=False) for name in output.columns])


def rows_xml(output: Output, rows: Rows) -> list[str | None]:
    """Each row's cells, or None for a row with a text that is too long."""
    columns = enumerate(zip(output.columns, zip(*rows, strict=True), strict=True))
    return _joined(
        [
            _cells(cells, column_style(output, name), n < output.untyped)
            for n, (name, cells) in columns
        ]
    )


def _joined(columns: list[list[Any]]) -> list[str | None]:
    return [None if None in row else "".join(row) for row in zip(*columns, strict=True)]


def _cells(column: Sequence[Any], style: Style, untyped: bool) -> list[str | None]:
    start = f'<c s="{style}"' if style else "<c"

    def of_text(text: str) -> str | None:
        if untyped and _PLAIN_NUMBER.fullmatch(text):
            return f"{start}><v>{text}</v></c>"
        if not text:
            return f"{start}/>"
        # Excel counts UTF-16 units, of which an emoji has two.
        if 2 * len(text) > MOST_CHARACTERS and len(text.encode("utf-16-le")) > 2 * MOST_CHARACTERS:
            return None
        kept = ' xml:space="preserve"' if text != text.strip() else ""
        return f'{start} t="inlineStr"><is><t{kept}>{_SPECIAL.sub(_escaped, text)}</t></is></c>'

    def of_value(cell: Any) -> str | None:
        kind = type(cell)
        # Excel keeps 15 digits, so a longer number stays whole only as text.
        if (kind is float and math.isfinite(cell)) or (kind is int and abs(cell) < 1e15):
            return f"{start}><v>{cell}</v></c>"
        if kind is bool:
            return f'{start} t="b"><v>{cell:d}</v></c>'
        if kind is datetime.date and cell.year > 1900:
            return f'<c s="{Style.DATE}"><v>{(cell - _DAY_ZERO.date()).days}</v></c>'
        if kind is datetime.datetime and cell.year > 1900 and not cell.tzinfo:
            days = (cell - _DAY_ZERO) / datetime.timedelta(days=1)
            return f'<c s="{Style.TIME}"><v>{days}</v></c>'
        return of_text(as_text(cell))

    texts = {text: of_text(text) for text in {cell for cell in column if type(cell) is str}}
    return [texts[cell] if type(cell) is str else of_value(cell) for cell in column]


def _escaped(found: re.Match[str]) -> str:
    return _ENTITIES.get(found[0]) or f"_x{ord(found[0]):04X}_"
