"""CSV, TSV and plain lines."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from wordsmooth.errors import InputError
from wordsmooth.sheets.decoding import MAX_LINE_CHARACTERS
from wordsmooth.sheets.formulas import unguard
from wordsmooth.sheets.header import named_header, sheet_from_grid
from wordsmooth.sheets.sheet import SAMPLE_ROWS, Row, Sheet

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"

csv.field_size_limit(MAX_LINE_CHARACTERS)


def read_delimited(
    lines: Callable[[], Iterator[str]],
    name: str,
    suffix: str,
    names: Collection[str],
    no_header: bool,
) -> Sheet:
    """`lines` opens the file anew. Without the suffix .csv or .tsv, it may be plain lines."""
    head = list(islice(lines(), SAMPLE_ROWS))
    separator, named = _find_separator(head, suffix, () if no_header else names)
    if separator == _NO_SEPARATOR and not named and suffix not in (".csv", ".tsv"):
        rows = ((n, [line.rstrip("\r\n")]) for n, line in enumerate(lines(), 1) if line.strip())
        sample = list(islice(rows, SAMPLE_ROWS))
        return Sheet(name, ["text"], [cells for _, cells in sample], chain(sample, rows))
    # A file typed by hand has a space after every separator.
    spaced = sum(f"{separator} " in line for line in head) == sum(
        separator in line for line in head
    )
    style: dict[str, Any] = {"delimiter": separator, "skipinitialspace": spaced, "strict": True}
    # Many programs write TSV with no quoting, so that a quote is just a character.
    if separator in ("\t", _NO_SEPARATOR) and not _parses(lines(), style):
        style["quoting"] = csv.QUOTE_NONE
    return sheet_from_grid(name, _rows(lines(), name, style), names, no_header, "line")


def _find_separator(head: list[str], suffix: str, names: Collection[str]) -> tuple[str, bool]:
    """The separator, and whether it brings out a header with some of `names`."""
    if declared := re.fullmatch(r"sep=(.)\s*", "".join(head[:1])):  # Excel's own hint
        return declared[1], True

    def evidence(separator: str) -> tuple[int, float, bool]:
        rows = [row for row in csv.reader(head, delimiter=separator) if "".join(row).strip()]
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        header, found = named_header(rows, names)
        found *= bool(found) and len(rows[header]) > 1
        return (
            found,
            (width > 1) * count / max(len(rows), 1),
            separator == "\t" and suffix != ".csv",
        )

    scores = {separator: evidence(separator) for separator in _SEPARATORS}
    best = max(scores, key=lambda separator: scores[separator])
    found, agreement, tabs = scores[best]
    whole = [row for row in csv.reader(head, delimiter=_NO_SEPARATOR) if "".join(row).strip()]
    one_column = named_header(whole, names)[1] > 0
    # Sentences have commas, so a file that does not claim to be a table needs more evidence.
    likely = (
        agreement > 0.5
        if suffix in (".csv", ".tsv")
        else agreement == 1 and (tabs or suffix != ".txt") and len(whole) > 2
    )
    return (
        (best, bool(found)) if found or (likely and not one_column) else (_NO_SEPARATOR, one_column)
    )


def _parses(lines: Iterable[str], style: dict[str, Any]) -> bool:
    try:
        for _ in csv.reader(lines, **style):
            pass
    except csv.Error:
        return False
    return True


def _rows(lines: Iterable[str], name: str, style: dict[str, Any]) -> Iterator[Row]:
    reader, separator = csv.reader(lines, **style), style["delimiter"]
    number = 1
    try:
        for cells in reader:
            if reader.line_num > number and _swallowed_rows(cells, separator):
                raise csv.Error("its quote runs on over the rows below")
            whole = "".join(cells)
            # In a file of one column, "" is how programs write an empty text.
            blank = not whole.strip() and not (
                separator == _NO_SEPARATOR and cells == [""] and number > 1
            )
            if not blank and not (number == 1 and whole.startswith("sep=")):
                yield number, [unguard(cell) for cell in cells] if "'" in whole else cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {number} has a stray double quote ({error}). Put the whole field in "
            'quotes, and write each quote inside it as "".'
        ) from error


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether each line of a record would be a whole row, as when two stray quotes meet."""
    if separator == _NO_SEPARATOR:
        return False
    # A comma in prose has a space after it, and one in a number has three digits.
    field_end = re.compile(re.escape(separator) + (r"(?! |\d{3}\b)" if separator != "\t" else ""))
    return len(cells) > 1 and all(
        len(field_end.findall(line)) == len(cells) - 1
        for line in separator.join(cells).splitlines()
    )
