"""Show a data frame on a terminal, or write it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from wordsmooth.cli.terminal import print_csv
from wordsmooth.reporting.tables import shown
from wordsmooth.sheets.sheet import Output
from wordsmooth.sheets.writers import WRITERS, with_header, write_file


def write_frame(table: pd.DataFrame, path: Path | None, **for_a_workbook: Any) -> None:
    """Without a path, as CSV on standard output. The other arguments are those of `Output`."""
    typed = pa.Table.from_pandas(table.round(4), preserve_index=False)
    rows = [
        list(row) for row in zip(*(column.to_pylist() for column in typed.columns), strict=True)
    ]
    output = Output(typed.column_names, typed.schema.types, for_excel=True, **for_a_workbook)
    if path:
        write_file(output, rows, path)
    else:
        print_csv(with_header(output, [WRITERS[".csv"].encode(output, rows)]))


def aligned(table: pd.DataFrame, names: int = 1) -> Iterator[str]:
    """Its lines. The first columns hold `names`, and the others numbers."""
    cells = [list(table.columns), *([*map(shown, row)] for row in table.itertuples(index=False))]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        left, right = (
            map(str.ljust, row[:names], widths),
            map(str.rjust, row[names:], widths[names:]),
        )
        yield "  ".join([*left, *right])
