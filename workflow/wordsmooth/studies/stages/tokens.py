from pathlib import Path

import pyarrow as pa

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.corpora.tokens import token_table
from wordsmooth.files.records import write_record
from wordsmooth.runtime.errors import InputError
from wordsmooth.text.tokens import words


def run(corpus: Path, shards: list[Path], out: Path) -> None:
    """One table of the shards' nouns or, if there are no shards, of all the words."""
    rows = read_parquet(corpus)
    if shards:
        tokens = pa.concat_tables(map(read_parquet, shards))["tokens"].combine_chunks()
    else:
        tokens = pa.array(map(words, rows["text"].to_pylist()), pa.list_(pa.string()))
    table = token_table(tokens, rows["label"].to_pylist())
    if not table.words:
        raise InputError("No text has any word that the study keeps.")
    write_record(table, out)
