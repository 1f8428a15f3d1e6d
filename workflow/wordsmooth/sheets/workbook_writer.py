"""Write an Excel workbook."""

import datetime
import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.sheet import Output, Rows, as_text

_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS = 1_048_576, 16_384, 32_767
# One that reads back as typed, unlike 007 and 1.10. Excel keeps 15 digits.
_PLAIN_NUMBER = re.compile(r"(?=.{1,15}$)(?!-0$|-?0\.0000)-?(0|[1-9][0-9]*)(\.[0-9]*[1-9])?")


def check_fits(rows: int, columns: int) -> None:
    if rows >= _EXCEL_ROWS or columns > _EXCEL_COLUMNS:
        raise InputError(
            f"A sheet holds {_EXCEL_ROWS:,} rows of {_EXCEL_COLUMNS:,} columns. Write CSV."
        )


def write_workbook(output: Output, batches: Iterable[Rows], path: Path) -> None:
    import xlsxwriter

    book = xlsxwriter.Workbook(
        path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True}
    )
    sheet, bold = book.add_worksheet(output.title), book.add_format({"bold": True})
    formats = {
        datetime.date: book.add_format({"num_format": "yyyy-mm-dd"}),
        datetime.datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
    }

    def write(row: int, cells: list[Any], style: Any = None) -> None:
        check_fits(row, len(cells))
        for column, cell in enumerate(cells):
            if row and column < output.untyped and _PLAIN_NUMBER.fullmatch(as_text(cell)):
                sheet.write_number(row, column, float(cell))
            elif type(cell) is bool:
                sheet.write_boolean(row, column, cell)
            # Excel keeps 15 digits, so a longer number stays whole only as text.
            elif (type(cell) is int and abs(cell) < 1e15) or (
                type(cell) is float and math.isfinite(cell)
            ):
                sheet.write_number(row, column, cell)
            elif type(cell) in formats and cell.year > 1900 and not getattr(cell, "tzinfo", None):
                sheet.write_datetime(row, column, cell, formats[type(cell)])
            # Excel counts UTF-16 units, of which an emoji has two.
            elif (text := as_text(cell)) and (
                len(text.encode("utf-16-le", "replace")) > 2 * _EXCEL_CHARACTERS
                or sheet.write_string(row, column, text, style) < 0
            ):
                raise InputError(
                    f"Output row {row + 1} has a text over Excel's limit of {_EXCEL_CHARACTERS:,} "
                    "characters. Write CSV."
                )

    sheet.freeze_panes(1, 0)
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    styles = dict.fromkeys(output.percentages, book.add_format({"num_format": "0.0%"}))
    styles |= dict.fromkeys(output.wide, wrapped)
    for column, name in enumerate(output.columns):
        sheet.set_column(column, column, output.wide.get(name, 22), styles.get(name))
    try:
        write(0, output.columns, bold)
        for number, cells in enumerate((row for batch in batches for row in batch), 1):
            write(number, cells)
        sheet.autofilter(0, 0, sheet.dim_rowmax or 0, len(output.columns) - 1)
        _add_choices(book, sheet, output)
        if output.more_sheets:
            output.more_sheets(book)
        book.close()
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None
    finally:
        for written in book.worksheets():
            written.row_data_fh.close()


def _add_choices(book: Any, sheet: Any, output: Output) -> None:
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
        sheet.data_validation(1, column, max(sheet.dim_rowmax, 1), column, rule)
