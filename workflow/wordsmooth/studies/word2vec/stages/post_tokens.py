from pathlib import Path

import pyarrow as pa
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.corpora.tokens import token_table
from wordsmooth.files.records import write_record
from wordsmooth.studies.word2vec.posts import PostTable
from wordsmooth.studies.word2vec.tokens import papers_words
from wordsmooth.text.copies import copy_ids
from wordsmooth.text.tokens import words


def run(corpus: Path, as_paper: bool, out: Path) -> None:
    """Split every text into words: by the paper's rule, or by our own."""
    rows = read_parquet(corpus)
    texts = rows["text"].to_pylist()
    tokens = pa.array(map(papers_words if as_paper else words, texts), pa.list_(pa.string()))
    table = token_table(tokens, rows["label"].to_pylist())
    stop_words = sorted(ENGLISH_STOP_WORDS.intersection(table.words))
    write_record(PostTable(**vars(table), copy=copy_ids(texts), stop_words=stop_words), out)
