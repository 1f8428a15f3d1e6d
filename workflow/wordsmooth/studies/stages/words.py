from pathlib import Path

import pyarrow as pa

from wordsmooth.corpora.parquet import read_parquet, write_parquet
from wordsmooth.text.tokens import words


def run(corpus: Path, out: Path) -> None:
    """Split the texts of a corpus that has no tagger into words."""
    texts = read_parquet(corpus, ["text"])["text"].to_pylist()
    write_parquet(pa.table({"tokens": pa.array(map(words, texts), pa.list_(pa.string()))}), out)
