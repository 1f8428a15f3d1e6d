from pathlib import Path
from typing import Any

import numpy as np

from wordsmooth.benchmark.contender import BenchmarkSet
from wordsmooth.benchmark.set_files import read_several_labels
from wordsmooth.benchmark.shares import ShareTrials
from wordsmooth.classifier.estimator import ShortTextClassifier
from wordsmooth.files.records import read_record, write_json


def run(files: list[Path], several: bool, seed: int, out: Path) -> None:
    """Try the estimates of shares on one set, of one label to a text or `several`."""
    training: tuple[Any, Any]
    test: tuple[Any, Any]
    if several:
        training, test = read_several_labels(files)
    else:
        data = read_record(BenchmarkSet, files[0])
        training, test = (data.train_texts, data.train_truth), (data.test_texts, data.test_truth)
    model = ShortTextClassifier(n_jobs=1, random_state=seed).fit(*training)
    write_json(ShareTrials(model, test[0], list(test[1]), np.random.default_rng(seed)).means(), out)
