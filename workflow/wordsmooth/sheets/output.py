"""The shape of a table to write."""

from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

Rows = list[list[Any]]


@dataclass(frozen=True)
class Output:
    """`for_excel` starts a CSV or TSV file with the byte-order mark that Excel needs.

    In a workbook, the columns named in `choices` get a drop-down of those values, and with
    `only_choices` a warning on any other. In the first `untyped` columns, which were read from
    text, plain numbers become numbers.
    """

    columns: list[str]
    types: list[pa.DataType]
    for_excel: bool
    choices: dict[str, list[str]] = field(default_factory=dict)
    only_choices: bool = True
    untyped: int = 0
