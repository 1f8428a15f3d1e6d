from pathlib import Path

import pyarrow as pa

from wordsmooth.corpora.parquet import read_parquet, write_parquet
from wordsmooth.studies.word2vec.tokens import papers_words
from wordsmooth.text.copies import copy_ids
from wordsmooth.text.tokens import words


def run(corpus: Path, as_paper: bool, out: Path) -> None:
    """Split every text into words: by TfidfVectorizer's rule as the paper did, or by our own."""
    table = read_parquet(corpus)
    texts = table["text"].to_pylist()
    tokens = map(papers_words if as_paper else words, texts)
    table = table.drop_columns("text").append_column("copy", pa.array(copy_ids(texts)))
    write_parquet(table.append_column("tokens", pa.array(tokens, pa.list_(pa.string()))), out)
