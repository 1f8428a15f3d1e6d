from pathlib import Path

from wordsmooth.benchmark.contender import BenchmarkSet, ContenderSettings
from wordsmooth.benchmark.measure import measure
from wordsmooth.benchmark.ours import Wordsmooth
from wordsmooth.files.records import read_record, write_record


def run(data: Path, settings: ContenderSettings, out: Path) -> None:
    """Train and test the classifier on one set."""
    texts = read_record(BenchmarkSet, data)
    write_record(measure(lambda: Wordsmooth(settings), texts, settings.seed), out)
