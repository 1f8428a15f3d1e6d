from pathlib import Path

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.files.records import write_json


def run(corpus: Path, out: Path) -> None:
    """List what the workflow fans out over: the number of texts, and the categories."""
    labels = read_parquet(corpus, ["label"])["label"]
    write_json({"texts": len(labels), "categories": sorted(labels.unique().to_pylist())}, out)
