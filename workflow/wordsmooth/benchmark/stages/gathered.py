from pathlib import Path

import pandas as pd

from wordsmooth.files.records import read_json
from wordsmooth.reporting.tables import write_table

_CAPTIONS = {
    "accuracy": "One run on one core: the few-shot splits, the languages and any other encoders.",
    "no_labels": "Accuracy on a pile of test texts against the number of labelled rows. Themes are "
    "matched one to one with the classes. The peers read the same encoder, or else tf-idf or "
    "WordLlama.",
    "several_labels": "Several labels to a text, on one core.",
}


def run(runs: list[Path], out: Path) -> None:
    """Join the runs' rows. A run's folder is named for its set, and its file for its model."""
    rows = [{"set": p.parent.name, "model": p.stem, **row} for p in runs for row in read_json(p)]
    write_table(pd.DataFrame(rows), out, _CAPTIONS[out.stem])
