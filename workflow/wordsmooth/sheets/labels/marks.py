"""Several label columns: one for each label, with marks, or "Theme 1", "Theme 2" and so on."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.spelling import Names, label_key
from wordsmooth.text.answers import is_filler
from wordsmooth.text.phrases import short

# A row's label cells as text. A list or an object is in JSON.
Cells = tuple[str, ...]

_YES = frozenset(
    [
        *("1", "x", "yes", "y", "true", "checked", "selected", "✓", "✔"),
        *("ja", "wahr", "oui", "vrai", "sí", "si", "sì", "sim", "tak", "evet", "да", "是"),
    ]
)
_NO = frozenset(
    [
        *("", "0", "no", "n", "false", "unchecked", "not selected", "-"),
        *("nein", "nee", "nej", "falsch", "non", "faux", "não", "nie", "hayir", "нет", "否"),
    ]
)
_FILLERS = frozenset(["0", "none", "99", "999", "missing", "not applicable"])


def are_marks(values: Iterable[str]) -> bool:
    keys = set(map(label_key, values))
    return bool(keys & _YES) and keys <= _YES | _NO


def fillers(rows: Mapping[Cells, int]) -> set[str]:
    """The codes such as NA that stand in for a blank. Unlike a label, they favour later columns."""
    lead = Counter[str]()
    for row, count in rows.items():
        for column, cell in enumerate(row):
            lead[cell] += count if column else -count
    codes = (cell for cell, more in lead.items() if more > 0 and cell.strip())
    return {cell for cell in codes if is_filler(cell) or label_key(cell) in _FILLERS}


def marked_labels(
    rows: Mapping[Cells, int], headings: Sequence[str], where: Callable[[Cells], str]
) -> dict[Cells, Names] | None:
    """The headings of each row's marked columns; or None if the columns hold labels instead.

    One value throughout is a mark, whatever it is.
    """
    keys = {cell: label_key(cell) for row in rows for cell in row}
    blank = {cell for cell, key in keys.items() if key in _NO or is_filler(cell)}
    filled = {row: [keys[cell] for cell in row if cell not in blank] for row in rows}
    values = Counter[str]()
    for row, found in filled.items():
        values.update(dict.fromkeys(found, rows[row]))
    yes = set(values) if len(values) == 1 else _YES
    # A label never stands twice in a row, and a mark such as 2 does.
    twice = sum(rows[row] for row, found in filled.items() if len(found) > len(set(found)))
    if 2 * sum(values[key] for key in yes) <= values.total() and 2 * twice <= sum(rows.values()):
        return None
    for row in rows:
        for heading, cell in zip(headings, row, strict=True):
            if cell not in blank and keys[cell] not in yes:
                raise InputError(
                    f"{where(row)}: “{short(cell)}” in the column {heading} is not a mark. Mark a "
                    "label with 1, x or yes, and its absence with 0, no or nothing."
                )
    return {
        row: tuple(name for name, cell in zip(headings, row, strict=True) if cell not in blank)
        for row in rows
    }
