from pathlib import Path

import numpy as np

from wordsmooth.benchmark.contender import BenchmarkSet
from wordsmooth.corpora.parquet import read_part
from wordsmooth.corpora.table import BACKGROUND, EVALUATION
from wordsmooth.records import write_record
from wordsmooth.sheets.columns import find_column
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet


def _read(path: Path, names: list[str]) -> list[list[str]]:
    with open_sheet(path, ReadOptions()) as sheet:
        columns = [find_column(sheet, name) for name in names]
        rows = list(sheet.rows)
    return [[cells[column] for _, cells in rows] for column in columns]


def run(files: list[Path], out: Path) -> None:
    """Make a set from a corpus table, or from train, test and perhaps unlabelled CSV files."""
    if len(files) == 1:
        tables = [read_part(files[0], part) for part in (BACKGROUND, EVALUATION)]
        train, test = ([table[c].to_pylist() for c in ("text", "label")] for table in tables)
    else:
        train, test = (_read(path, ["text", "label"]) for path in files[:2])
    unlabelled = [text for path in files[2:] for text in _read(path, ["text"])[0]]
    codes = np.unique(np.array(train[1] + test[1], dtype=object), return_inverse=True)[1]
    train_truth, test_truth = np.split(codes, [len(train[1])])
    write_record(BenchmarkSet(train[0], train_truth, test[0], test_truth, unlabelled), out)
