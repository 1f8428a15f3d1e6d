from pathlib import Path

import numpy as np

from wordsmooth.benchmark.contender import BenchmarkSet
from wordsmooth.benchmark.no_labels import MOST_TEXTS, Start
from wordsmooth.benchmark.set_files import read_columns
from wordsmooth.files.records import read_record, write_json


def run(data: Path, codebook: list[Path], encoder: str, seed: int, out: Path) -> None:
    """Start from one set's test texts, and its codebook or else its labels' own words."""
    found = read_record(BenchmarkSet, data)
    known = np.flatnonzero(np.isin(found.test_truth, found.train_truth))
    rows, names = np.random.default_rng(seed).permutation(known)[:MOST_TEXTS], found.classes
    described = dict.fromkeys((names[code] for code in np.unique(found.train_truth)), "")
    for path in codebook:
        described.update(zip(*read_columns(path, ["label", "description"]), strict=True))
    texts = np.array(found.test_texts, object)[rows]
    labels = np.array(names)[found.test_truth[rows]]
    results = Start(texts, labels, described, encoder or None, seed).results()
    write_json([{"method": m, "labels": n, "accuracy": float(a)} for m, n, a in results], out)
