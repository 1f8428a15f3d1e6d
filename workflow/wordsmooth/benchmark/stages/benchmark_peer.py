from pathlib import Path

from wordsmooth.benchmark.contender import BenchmarkSet, ContenderSettings
from wordsmooth.benchmark.measure import measure
from wordsmooth.benchmark.peers import PEERS
from wordsmooth.files.records import read_record, write_record


def run(data: Path, settings: ContenderSettings, out: Path) -> None:
    """Train and test one peer. Apart from ours, so that a change to our training reruns none."""
    texts = read_record(BenchmarkSet, data)
    write_record(measure(lambda: PEERS[settings.model](settings), texts, settings.seed), out)
