import sys
from pathlib import Path
from typing import Any

from wordsmooth.corpora.own import OwnCorpus, read_own
from wordsmooth.corpora.parquet import write_parquet
from wordsmooth.corpora.table import corpus_table
from wordsmooth.files.records import write_checksums
from wordsmooth.runtime.errors import InputError


def run(file: Path, columns: dict[str, Any], out: Path, checksums: Path) -> None:
    """Turn a researcher's own file into the corpus table."""
    try:
        rows, notices = read_own(OwnCorpus(str(file), **columns))
    except InputError as error:
        hint = "In config.yaml, a flag such as --text is a key of the corpus: `text: NAME`."
        raise InputError(f"{error}\n{hint}" if "--" in str(error) else str(error)) from error
    print(*notices, sep="\n", file=sys.stderr)
    write_parquet(corpus_table(rows), out)
    write_checksums([file], checksums)
