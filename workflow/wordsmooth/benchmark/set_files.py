"""Read the CSV files of a set."""

from pathlib import Path

from wordsmooth.sheets.columns import find_column
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet


def read_columns(path: Path, names: list[str]) -> list[list[str]]:
    with open_sheet(path, ReadOptions()) as sheet:
        columns = [find_column(sheet, name) for name in names]
        rows = list(sheet.rows)
    return [[cells[column] for _, cells in rows] for column in columns]
