from pathlib import Path

import numpy as np

from wordsmooth.benchmark.contender import BenchmarkSet
from wordsmooth.benchmark.set_files import read_columns, train_and_test
from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.corpora.parts import Parts
from wordsmooth.files.records import read_record, write_record


def run(files: list[Path], parts: Path | None, out: Path) -> None:
    """Make a set from a corpus table, or from train, test and perhaps unlabelled CSV files."""
    if parts:
        corpus, evaluated = read_parquet(files[0]), read_record(Parts, parts).evaluated
        tables = corpus.filter(~evaluated), corpus.filter(evaluated)
        train, test = ([table[c].to_pylist() for c in ("text", "label")] for table in tables)
    else:
        train, test = (read_columns(path, ["text", "label"]) for path in train_and_test(files))
    unlabelled = [text for path in files[2:] for text in read_columns(path, ["text"])[0]]
    classes, codes = np.unique(np.array(train[1] + test[1], dtype=object), return_inverse=True)
    train_truth, test_truth = np.split(codes, [len(train[1])])
    write_record(
        BenchmarkSet(train[0], train_truth, test[0], test_truth, unlabelled, classes.tolist()), out
    )
