from pathlib import Path

import numpy as np
from pyarrow.csv import CSVWriter

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.files.atomic import atomic
from wordsmooth.files.records import write_json


def run(table: Path, corpus: str, share: float, seed: int, out: Path) -> None:
    """Write a share of the corpus as a user's CSV file, and its size beside it as JSON."""
    rows = read_parquet(table, ["text", "label"])
    count = max(1, round(share * len(rows)))
    order = np.random.default_rng([seed, count]).permutation(len(rows))
    with atomic(out) as scratch, CSVWriter(scratch, rows.schema) as writer:
        for written in range(0, count, len(rows)):
            writer.write_table(rows.take(np.sort(order[: count - written])))
    classes = len(rows["label"].take(order[:count]).unique())
    write_json({"corpus": corpus, "rows": count, "classes": classes}, out.with_suffix(".json"))
