from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from wordsmooth.benchmark.contender import BenchmarkSet, ContenderSettings
from wordsmooth.benchmark.measure import fastest, sizes, with_few_labels
from wordsmooth.benchmark.ours import Wordsmooth
from wordsmooth.benchmark.peers import PEERS
from wordsmooth.files.records import read_record, write_json


def run(data: Path, settings: ContenderSettings, out: Path) -> None:
    """Train and test once, where a model is too slow, or a set too small, to measure more."""
    contender = PEERS.get(settings.model.rstrip("_0123456789"), Wordsmooth)(settings)
    found = read_record(BenchmarkSet, data)
    if settings.labels:
        found = with_few_labels(found, settings.labels, settings.seed)
    names = np.array(found.classes, object)  # as in a user's file, for with few rows they help
    training = found.train_texts, names[found.train_truth], found.unlabelled
    with threadpool_limits(1):
        _, train_seconds = fastest(lambda: contender.fit(*training), budget=0)
        (predicted, _), seconds = fastest(lambda: contender.predict(found.test_texts), budget=0)
    costs = {"train_seconds": train_seconds, "texts_per_second": len(predicted) / seconds}
    costs |= sizes(contender)
    write_json([{"accuracy": float(np.mean(predicted == names[found.test_truth])), **costs}], out)
