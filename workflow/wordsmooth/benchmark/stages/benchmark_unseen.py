from pathlib import Path

from wordsmooth.benchmark.contender import BenchmarkSet, ContenderSettings
from wordsmooth.benchmark.ours import unseen_class
from wordsmooth.records import read_record, write_json


def run(data: Path, settings: ContenderSettings, out: Path) -> None:
    """See what the classifier does with a class that it never saw."""
    write_json(unseen_class(read_record(BenchmarkSet, data), [0.8, 0.95], settings), out)
