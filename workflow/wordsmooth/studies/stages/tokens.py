from pathlib import Path

import pyarrow as pa

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.corpora.tokens import token_table
from wordsmooth.errors import InputError
from wordsmooth.records import write_record


def run(corpus: Path, shards: list[Path], out: Path) -> None:
    """Join the shards into one table."""
    tokens = pa.concat_tables(map(read_parquet, shards))["tokens"].combine_chunks()
    table = token_table(tokens, read_parquet(corpus, ["label"])["label"].to_pylist())
    if not table.words:
        raise InputError("No text has any word that the study keeps.")
    write_record(table, out)
