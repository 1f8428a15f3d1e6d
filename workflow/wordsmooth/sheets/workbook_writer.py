"""Write an Excel workbook, a row at a time."""

import datetime
import re
from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.sheet import Output, Rows, as_text

_EXCEL_ROWS, _EXCEL_COLUMNS = 1_048_576, 16_384
_EXCEL_CHARACTERS = 32_767
# Without a number format, Excel rounds a longer number, or shows it as 4.47911E+11.
_GENERAL_DIGITS = 11
# A number that reads back as typed, unlike 007 and 1.10. Excel keeps 15 digits.
_PLAIN_NUMBER = re.compile(r"(?=.{1,15}$)(?!-0$|-?0\.0000)-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")
# A workbook reads _x0041_ as A. XlsxWriter escapes that, but not two that share an underscore, so
# such a text is written in pieces.
_OVERLAPPING_ESCAPES = re.compile(r"(_x[0-9a-fA-F]{4}){2}_")


def check_fits(rows: int, columns: int) -> None:
    if rows >= _EXCEL_ROWS or columns > _EXCEL_COLUMNS:
        raise InputError(
            f"A sheet holds {_EXCEL_ROWS:,} rows of {_EXCEL_COLUMNS:,} columns. Write CSV."
        )


def write_workbook(output: Output, batches: Iterable[Rows], path: Path) -> None:
    import xlsxwriter  # it would slow every start

    settings = {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True}
    try:
        with xlsxwriter.Workbook(path, settings) as book:
            table, last = _Table(book, output), 0
            for last, cells in enumerate(chain.from_iterable(batches), 1):
                table.write_row(last, cells)
            table.sheet.autofilter(0, 0, last, len(output.columns) - 1)
            _add_choices(book, table.sheet, output, last)
            if output.more_sheets:
                output.more_sheets(book)
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None


class _Table:
    """The first sheet, which starts with its frozen header."""

    def __init__(self, book: Any, output: Output) -> None:
        self.sheet, self._untyped = book.add_worksheet(output.title), output.untyped
        self._format = cache(lambda pattern: book.add_format({"num_format": pattern}))
        self._percentages = {n for n, c in enumerate(output.columns) if c in output.percentages}
        bold = book.add_format({"bold": True})
        wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        self.sheet.freeze_panes(1, 0)
        for column, name in enumerate(output.columns):
            style = self._format("0.0%") if column in self._percentages else None
            style = wrapped if name in output.wide else style
            self.sheet.set_column(column, column, output.wide.get(name, 22), style)
            self._write_text(0, column, name, bold)

    def write_row(self, row: int, cells: list[Any]) -> None:
        check_fits(row, len(cells))
        for column, cell in enumerate(cells):
            kind, text = type(cell), as_text(cell)
            may_be_number = kind in (int, float) or (kind is str and column < self._untyped)
            if may_be_number and _PLAIN_NUMBER.fullmatch(text):
                self.sheet.write_number(row, column, float(text), self._as_typed(column, text))
            elif kind is float and (abs(cell) < 10**_GENERAL_DIGITS or "e" in text):
                self.sheet.write_number(row, column, cell)  # computed, to more digits than show
            elif kind is bool:
                self.sheet.write_boolean(row, column, cell)
            elif kind is datetime.date and cell.year > 1900:
                self.sheet.write_datetime(row, column, cell, self._format("yyyy-mm-dd"))
            elif kind is datetime.datetime and cell.year > 1900 and not cell.tzinfo:
                self.sheet.write_datetime(row, column, cell, self._format("yyyy-mm-dd hh:mm:ss"))
            elif text:
                self._write_text(row, column, text)

    def _as_typed(self, column: int, number: str) -> Any:
        """The format that shows every digit of a long number. None leaves it to the column."""
        if len(number) <= _GENERAL_DIGITS or column in self._percentages:
            return None
        _, point, decimals = number.partition(".")
        return self._format("0" + point + "0" * len(decimals))

    def _write_text(self, row: int, column: int, text: str, style: Any = None) -> None:
        if _OVERLAPPING_ESCAPES.search(text):
            status = self.sheet.write_rich_string(row, column, *re.split("(?<=_)(?=x)", text))
        else:
            status = self.sheet.write_string(row, column, text, style)
        if status == -2:  # XlsxWriter's code for a text that is too long
            raise InputError(
                f"Output row {row + 1} has a text over Excel's limit of "
                f"{_EXCEL_CHARACTERS:,} characters. Write CSV."
            )


def _add_choices(book: Any, sheet: Any, output: Output, last_row: int) -> None:
    """The values stand on a hidden sheet, since a list written in place holds 255 characters."""
    for number, (name, values) in enumerate(output.choices.items(), 1):
        hidden = book.add_worksheet(f"Choices{number}")
        hidden.hide()
        for row, value in enumerate(values):
            hidden.write_string(row, 0, value)
        source, column = f"=Choices{number}!$A$1:$A${len(values)}", output.columns.index(name)
        rule = {
            "validate": "list",
            "source": source,
            "error_type": "warning",
            "show_error": output.only_choices,
        }
        sheet.data_validation(1, column, max(last_row, 1), column, rule)
