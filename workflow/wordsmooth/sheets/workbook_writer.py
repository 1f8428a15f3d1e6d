"""Write an Excel workbook. XlsxWriter makes all of it but the rows of the first sheet."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.sheet import Output
from wordsmooth.sheets.workbook_rows import MOST_CHARACTERS, STYLES, column_style, header_xml

_EXCEL_ROWS, _EXCEL_COLUMNS = 1_048_576, 16_384


def check_fits(rows: int, columns: int) -> None:
    if rows >= _EXCEL_ROWS or columns > _EXCEL_COLUMNS:
        raise InputError(
            f"A sheet holds {_EXCEL_ROWS:,} rows of {_EXCEL_COLUMNS:,} columns. Write CSV."
        )


def write_workbook(output: Output, batches: Iterable[list[str | None]], path: Path) -> None:
    """Each batch is from `rows_xml`."""
    import xlsxwriter

    book = xlsxwriter.Workbook(
        path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True}
    )
    sheet = book.add_worksheet(output.title)
    formats = {style: book.add_format(properties) for style, properties in STYLES.items()}
    for added in formats.values():
        added._get_xf_index()  # formats are numbered as they are first used
    sheet.freeze_panes(1, 0)
    for column, name in enumerate(output.columns):
        style = formats.get(column_style(output, name))
        sheet.set_column(column, column, output.wide.get(name, 22), style)
    try:
        last, width = 0, len(output.columns)
        for rows in chain([header_xml(output)], batches):
            check_fits(last + len(rows) - 1, width)
            if None in rows:
                raise InputError(
                    f"Output row {last + rows.index(None) + 1} has a text over Excel's limit of "
                    f"{MOST_CHARACTERS:,} characters. Write CSV."
                )
            numbered = [f'<row r="{n}">{row}</row>' for n, row in enumerate(rows, last + 1)]
            sheet.row_data_fh.write("".join(numbered))
            last += len(rows)
        sheet.dim_rowmin, sheet.dim_rowmax = 0, last - 1
        sheet.dim_colmin, sheet.dim_colmax = 0, width - 1
        sheet.autofilter(0, 0, last - 1, width - 1)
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
