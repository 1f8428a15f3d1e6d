"""Read the CSV files of a set."""

from pathlib import Path

from wordsmooth.sheets.columns import find_column
from wordsmooth.sheets.labels.spelling import JOINER
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet


def read_columns(path: Path, names: list[str]) -> list[list[str]]:
    with open_sheet(path, ReadOptions()) as sheet:
        columns = [find_column(sheet, name) for name in names]
        rows = list(sheet.rows)
    return [[cells[column] for _, cells in rows] for column in columns]


def train_and_test(files: list[Path]) -> list[Path]:
    """From a set's files, or from the folder of a public one."""
    return [files[0] / "train.csv", files[0] / "test.csv"] if files[0].is_dir() else files[:2]


def read_several_labels(files: list[Path]) -> list[tuple[list[str], list[list[str]]]]:
    """The texts and labels for training and for testing."""
    return [
        (texts, [sorted({n.strip() for n in c.split(JOINER.strip())} - {""}) for c in cells])
        for texts, cells in (
            read_columns(path, ["text", "labels"]) for path in train_and_test(files)
        )
    ]
