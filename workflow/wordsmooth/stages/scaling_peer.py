from pathlib import Path

import pandas as pd

from wordsmooth.benchmark.contender import ContenderSettings
from wordsmooth.benchmark.peers import TfidfSvm


def run(sample: Path) -> None:
    """Train the tf-idf SVM from a CSV file, for `scaling_run` to time."""
    rows = pd.read_csv(sample, dtype=str, keep_default_na=False)
    TfidfSvm(ContenderSettings("", 0, seed=0)).fit(rows.text.tolist(), rows.label.to_numpy(), [])
