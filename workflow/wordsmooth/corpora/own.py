"""A researcher's own corpus: a UTF-8 CSV file with the columns text, label and perhaps part."""

import csv
from pathlib import Path

from wordsmooth.corpora.table import BACKGROUND, EVALUATION
from wordsmooth.errors import InputError

MAX_TEXT_CHARACTERS = 100_000


def read_own(path: Path) -> list[tuple[str, str, str | None]]:
    """Return each row's text, label and part, which is None if the file has no such column."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.reader(file, strict=True)
            records = [(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except (OSError, UnicodeError, csv.Error) as error:
        raise InputError(f"Cannot read {path} as UTF-8 CSV: {error}") from error
    header = [name.strip().lower() for name in records[0][1]] if records else []
    if not {"text", "label"} <= set(header):
        raise InputError(f"{path} must begin with the header text,label; it has {header}.")
    rows = []
    for line, cells in records[1:]:
        if len(cells) != len(header):
            raise InputError(f"{path}, line {line}: {len(cells)} fields, not {len(header)}.")
        row = dict(zip(header, map(str.strip, cells), strict=True))
        if not row["text"] or not row["label"] or len(row["text"]) > MAX_TEXT_CHARACTERS:
            raise InputError(
                f"{path}, line {line}: each row needs a label, and a text of 1 to "
                f"{MAX_TEXT_CHARACTERS:,} characters."
            )
        part = row["part"].lower() if "part" in row else None
        if part not in (None, BACKGROUND, EVALUATION):
            raise InputError(f"{path}, line {line}: part must be {BACKGROUND} or {EVALUATION}.")
        rows.append((row["text"], row["label"], part))
    return rows
