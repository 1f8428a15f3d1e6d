from pathlib import Path

from wordsmooth.benchmark.contender import BenchmarkSet, ContenderSettings
from wordsmooth.benchmark.measure import accuracy_and_speed
from wordsmooth.benchmark.ours import OURS, WordsmoothWithEncoder
from wordsmooth.benchmark.peers import PEERS
from wordsmooth.files.records import read_record, write_json


def run(data: Path, model: str, settings: ContenderSettings, out: Path) -> None:
    """Train and test once. Any other `model` than the usual ones names an encoder for ours."""
    contender = (OURS | PEERS).get(model, WordsmoothWithEncoder)(settings)
    write_json([accuracy_and_speed(contender, read_record(BenchmarkSet, data))], out)
