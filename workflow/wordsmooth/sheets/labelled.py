"""The labelled rows of one file or several, with an account of what was dropped or merged."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wordsmooth.errors import InputError
from wordsmooth.sheets.checking import SOURCE, is_checking_sheet
from wordsmooth.sheets.columns import find_column, joined_text, label_column, text_columns
from wordsmooth.sheets.labels import label_key, list_like, usual_spellings
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.sheet import ErrorCell, as_text, name_key, row_of
from wordsmooth.text.copies import copy_key
from wordsmooth.text.phrases import counted, some

_FEWEST_ROWS_TO_DOUBT = 10
_MOST_DISTINCT_SHARE = 0.9


@dataclass
class Labelled:
    """`texts`, `labels`, `places` and each list in `extras` have an entry per labelled row.

    `text_names` and `label_name` are the columns that the first file had them in.
    """

    text_names: list[str] = field(default_factory=list)
    label_name: str | None = None
    texts: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    extras: dict[str, list[str]] = field(default_factory=dict)
    unlabelled: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def read_labelled(
    paths: Sequence[Path],
    options: ReadOptions,
    extras: Mapping[str, str],
    into: Labelled | None = None,
    append: bool = False,
) -> Labelled:
    """`extras` maps flags to further columns. `into` may bring the column names to expect.

    Unless `append`, a later file corrects the labels of the texts that it repeats.
    """
    data = into or Labelled()
    data.extras = {flag: [] for flag in extras}
    for path in paths:
        earlier = len(data.texts)
        name, sources = _add_file(data, path, options, extras)
        if earlier and not append:
            _fold_in_corrections(data, earlier, name, sources)
    if not data.texts:
        raise InputError(f"No row has both a text and a label in the column {data.label_name}.")
    usual = usual_spellings(data.labels)
    data.labels = [usual[label] for label in data.labels]
    if merged := [f"{typed!r} into {label!r}" for typed, label in usual.items() if typed != label]:
        shown = ", ".join(merged[:5]) + " and more" * (len(merged) > 5)
        data.notices.append(
            f"Merged labels that differ only in case, spacing, a full stop or a .0: {shown}."
        )
    if lists := list_like(dict.fromkeys(usual.values())):
        data.notices.append(
            f"These labels look like lists: {some(lists)}. A text can have only one label, so "
            "each is taken as a class of its own."
        )
    return data


def check_classes(data: Labelled, most: int) -> None:
    """Refuse labels that cannot be, or likely are not, the classes."""
    sizes = Counter(data.labels)
    found = f"The label column {data.label_name} has {counted(len(sizes), 'distinct value')}"
    rows = len(data.labels)
    if rows >= _FEWEST_ROWS_TO_DOUBT and len(sizes) >= _MOST_DISTINCT_SHARE * rows:
        raise InputError(
            f"{found} in {rows:,} rows, so it is likely the wrong column: {some(list(sizes), 3)}. "
            "Name another with --label."
        )
    if not 2 <= len(sizes) <= most:
        raise InputError(f"{found}: {some(list(sizes), 3)}. It needs 2 to {most:,} classes.")


def _add_file(
    data: Labelled, path: Path, options: ReadOptions, extras: Mapping[str, str]
) -> tuple[str, list[str]]:
    """Returns the file's name, and the earlier row that each new one says it stands for, or ""."""
    earlier = len(data.texts)
    expected = [*data.text_names, data.label_name or "", *extras.values()]
    with open_sheet(path, options, expected) as sheet:
        texts = text_columns(sheet, options.text, data.text_names, options.label)
        label = label_column(sheet, options.label, data.label_name, texts)
        more = {
            flag: find_column(sheet, name, flag)
            for flag, name in extras.items()
            if not is_checking_sheet(sheet) or name_key(name) in map(name_key, sheet.columns)
        }
        source, sources = find_column(sheet, SOURCE) if is_checking_sheet(sheet) else None, []
        names = [sheet.columns[column] or str(column + 1) for column in [*texts, label]]
        if not earlier:
            data.text_names, data.label_name = names[:-1], names[-1]
        data.notices += sheet.take_notices()
        data.notices.append(
            f"{sheet.name}: text from {some(names[:-1])}, labels from {some(names[-1:])}."
        )
        empty, errors = [], 0
        for number, cells in sheet.rows:
            text, cell = joined_text(sheet.origin, number, cells, texts), cells[label]
            if isinstance(cell, list) and len(cell) < 2:
                cell = cell[0] if cell else ""
            errors += isinstance(cell, ErrorCell)
            typed = "" if isinstance(cell, ErrorCell) else as_text(cell)
            if not text:
                empty.append(number)
            elif not typed.strip():
                data.unlabelled.append(text)
            else:
                data.texts.append(text)
                data.labels.append(typed)
                data.places.append(sheet.where(number))
                sources.append("" if source is None else as_text(cells[source]))
                for flag, values in data.extras.items():
                    values.append(as_text(cells[more[flag]]).strip() if flag in more else "")
        data.notices += sheet.take_notices()
        if errors:
            data.notices.append(
                f"{sheet.name}: took {counted(errors, 'row')} with an error cell as unlabelled."
            )
        if empty:
            data.notices.append(
                f"{sheet.name}: dropped {counted(len(empty), 'row')} with no text, the first on "
                f"{sheet.origin.row(empty[0])}."
            )
    return sheet.name, sources


def _fold_in_corrections(data: Labelled, earlier: int, name: str, sources: list[str]) -> None:
    """Give the first `earlier` rows the later file's labels, and drop its repeats of them.

    A row that names its source corrects that one row, and not the other copies of its text.
    """
    keys = list(map(copy_key, data.texts))
    rows = [(key, row_of(place)) for key, place in zip(keys[:earlier], data.places, strict=False)]
    present = set(rows)
    latest = {
        (key, row_of(source) if (key, row_of(source)) in present else ""): row
        for row, (key, source) in enumerate(zip(keys[earlier:], sources, strict=True), earlier)
    }
    changed = 0
    for row, (key, place) in enumerate(rows):
        if (later := latest.get((key, place), latest.get((key, "")))) is not None:
            changed += label_key(data.labels[row]) != label_key(data.labels[later])
            data.labels[row], data.places[row] = data.labels[later], data.places[later]
    known = set(keys[:earlier])
    kept = [row for row, key in enumerate(keys) if row < earlier or key not in known]
    if repeats := len(keys) - len(kept):
        data.notices.append(
            f"{name}: {counted(repeats, 'text')} also in an earlier file; its labels win, which "
            f"changes {counted(changed, 'row')}. To keep all rows as they are, pass --append."
        )
    for column in (data.texts, data.labels, data.places, *data.extras.values()):
        column[:] = [column[row] for row in kept]
