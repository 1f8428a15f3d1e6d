from pathlib import Path

from wordsmooth.benchmark.contender import BenchmarkSet
from wordsmooth.benchmark.promises import trials
from wordsmooth.files.records import read_record, write_json


def run(data: Path, seed: int, out: Path) -> None:
    """Try the classifier's promises on one set."""
    found = trials(read_record(BenchmarkSet, data), seed)
    write_json([{"case": case, **outcome} for case, outcome in found], out)
