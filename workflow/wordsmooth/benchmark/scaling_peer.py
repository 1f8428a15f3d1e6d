"""Train the tf-idf SVM on a CSV file, as a command for the scaling benchmark to time."""

import sys

import pandas as pd

from wordsmooth.benchmark.contender import ContenderSettings
from wordsmooth.benchmark.peers import TfidfSvm

if __name__ == "__main__":
    rows = pd.read_csv(sys.argv[1], dtype=str, keep_default_na=False)
    peer = TfidfSvm(ContenderSettings("tfidf_svm", encoder="", autotune_seconds=0, seed=0))
    peer.fit(rows.text.tolist(), rows.label.to_numpy(), [])
