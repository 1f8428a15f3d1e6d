from pathlib import Path

import pyarrow as pa

from wordsmooth.corpora.parquet import read_parquet, write_parquet
from wordsmooth.corpora.table import EVALUATION
from wordsmooth.errors import InputError
from wordsmooth.text.copies import without_copies_of


def run(corpus: Path, shards: list[Path], out: Path) -> None:
    """Join the shards, leaving out background texts that have a copy in the evaluation part."""
    table = read_parquet(corpus)
    tokens = pa.concat_tables(map(read_parquet, shards))["tokens"].combine_chunks()
    evaluated = table["part"].to_numpy() == EVALUATION
    if not len(tokens.filter(evaluated).flatten()):
        raise InputError("No text in the evaluation part has any word that the study keeps.")
    keep = without_copies_of(evaluated, table["text"].to_pylist())
    write_parquet(table.drop_columns("text").append_column("tokens", tokens).filter(keep), out)
