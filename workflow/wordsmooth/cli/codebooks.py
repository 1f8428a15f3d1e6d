"""Read a codebook, and tell the files that have its labels from those that are only a pile."""

from itertools import islice
from pathlib import Path

from wordsmooth.classifier.data.codebook import COLUMNS, Codebook
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.columns import has_labels, is_our_output
from wordsmooth.sheets.labels.spelling import label_key
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.sheet import as_text, name_key

_MOST_ENTRIES = 20_000
_ROWS_ABOVE_A_HEADER = 5
_HEADINGS = ("label", "labels", "theme", "themes", "class", "category", "code", "name")


def read_codebook(path: Path) -> tuple[Codebook, list[str]]:
    """And any notices. The flags describe the other files, and a plain list needs no header."""
    with open_sheet(path, ReadOptions(no_header=True)) as sheet:
        rows = [list(map(as_text, cells)) for _, cells in islice(sheet.rows, _MOST_ENTRIES + 1)]
        notices = sheet.take_notices()
    if len(rows) > _MOST_ENTRIES:
        raise InputError(
            f"The codebook {path} has over {_MOST_ENTRIES:,} rows, which is the limit."
        )
    if set(map(name_key, sheet.columns)) & set(_HEADINGS):  # as JSON and Parquet name theirs
        rows.insert(0, sheet.columns)
    keys = [list(map(name_key, row)) for row in rows]
    for start, names in enumerate(keys[:_ROWS_ABOVE_A_HEADER], 1):
        label = next((name for name in _HEADINGS if name in names), None)
        if label and (start == 1 or len(names) > 1 or label == COLUMNS[0]):
            places = [names.index(n) if n in names else None for n in (label, *COLUMNS[1:])]
            cells = ([None if n is None else row[n] for n in places] for row in rows[start:])
            return Codebook.of_rows(cells), notices
    if len(sheet.columns) > 1:
        raise InputError(
            f"The codebook {path} needs a header with the column label, and perhaps description "
            "and parent."
        )
    return Codebook.of(label for (label,) in rows), notices


def columns_with_its_labels(
    path: Path, options: ReadOptions, codebook: Codebook
) -> list[str] | None:
    """None if the file is only a pile. It is empty if the flags or the usual names will tell."""
    if options.label or options.label_range or not path.is_file():
        return []
    known = {label_key(as_text(entry.label)) for entry in codebook.entries}
    with open_sheet(path, options) as sheet:
        found = [
            name or str(column + 1)
            for column, name in enumerate(sheet.columns)
            for values in [list(map(label_key, sheet.values(column)))]
            if 2 * sum(map(known.__contains__, values)) > len(values) and not is_our_output(name)
        ]
        if has_labels(sheet, ()) or len(found) > 1:
            return []
    return found or None
