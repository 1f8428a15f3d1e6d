from pathlib import Path

import pyarrow as pa

from wordsmooth.corpora.parquet import read_parquet, write_parquet
from wordsmooth.text.nouns import load_tagger, nouns


def run(corpus: Path, tagger: str, folder: Path | None, shard: int, size: int, out: Path) -> None:
    """Find the nouns of one shard of the corpus. The tagger is a package, or in `folder`."""
    texts = read_parquet(corpus, ["text"])["text"].slice(shard * size, size).to_pylist()
    tokens = pa.array(nouns(texts, load_tagger(str(folder or tagger))), pa.list_(pa.string()))
    write_parquet(pa.table({"tokens": tokens}), out)
