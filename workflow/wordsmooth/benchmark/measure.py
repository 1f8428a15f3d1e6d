"""Run one contender on one set."""

import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from wordsmooth.benchmark.contender import BenchmarkSet, Contender
from wordsmooth.usage import peak_megabytes

PRECISION = 0.95
_MOST_PREDICTIONS = 7
_SECONDS_OF_PREDICTION = 3


@dataclass(frozen=True)
class Measurement:
    """`accepted` marks the texts that it labels when asked for `PRECISION`, if it can be asked."""

    truth: np.ndarray
    predicted: np.ndarray
    confidence: np.ndarray
    accepted: np.ndarray | None
    costs: dict[str, float]
    ablation: list[dict[str, Any]]


def measure(contender: Contender, data: BenchmarkSet) -> Measurement:
    """Times are processor time on one thread, which other jobs on the machine barely change."""
    with threadpool_limits(1):
        started = time.process_time()
        contender.fit(data.train_texts, data.train_truth, data.unlabelled)
        training = time.process_time() - started
        runs: list[float] = []
        while len(runs) < _MOST_PREDICTIONS and sum(runs) < _SECONDS_OF_PREDICTION:
            started = time.process_time()
            predicted, confidence = contender.predict(data.test_texts)
            runs.append(time.process_time() - started)
    costs = {
        "train_seconds": training,
        "texts_per_second": len(predicted) / min(runs),
        "peak_MB": peak_megabytes(),
    }
    with tempfile.TemporaryDirectory() as folder:
        contender.save(Path(folder, "model"))
        costs["model_MB"] = Path(folder, "model").stat().st_size / 2**20
    accepted = contender.accepted(data.test_texts, confidence, PRECISION)
    return Measurement(
        data.test_truth, predicted, confidence, accepted, costs, contender.ablation()
    )
