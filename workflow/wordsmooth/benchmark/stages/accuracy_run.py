from dataclasses import replace
from pathlib import Path

import numpy as np

from wordsmooth.benchmark.contender import BenchmarkSet, ContenderSettings
from wordsmooth.benchmark.measure import accuracy_and_speed
from wordsmooth.benchmark.ours import OURS, WordsmoothWithEncoder
from wordsmooth.benchmark.peers import PEERS
from wordsmooth.files.records import read_record, write_json


def run(data: Path, model: str, settings: ContenderSettings, out: Path) -> None:
    """Train and test once. Any other `model` than the usual ones names an encoder for ours."""
    contender = (OURS | PEERS).get(model, WordsmoothWithEncoder)(settings)
    found = read_record(BenchmarkSet, data)
    names = np.array(found.classes, object)  # as in a user's file, for with few rows they help
    named = replace(found, train_truth=names[found.train_truth], test_truth=names[found.test_truth])
    write_json([accuracy_and_speed(contender, named)], out)
