from pathlib import Path

from wordsmooth.benchmark.contender import BenchmarkSet, ContenderSettings
from wordsmooth.benchmark.measure import measure
from wordsmooth.benchmark.peers import PEERS
from wordsmooth.files.records import read_record, write_record


def run(data: Path, model: str, settings: ContenderSettings, out: Path) -> None:
    """Train and test one peer on one set."""
    texts = read_record(BenchmarkSet, data)
    write_record(measure(lambda: PEERS[model](settings), texts, settings.seed), out)
