"""The labelled rows of one file or several, with an account of what was dropped or merged."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.columns import (
    SOURCE,
    find_column,
    is_checking_sheet,
    joined_text,
    label_columns,
    parent_columns,
    side_name,
    text_columns,
)
from wordsmooth.sheets.labels.cells import Cells, listed_labels, marked_labels, plain
from wordsmooth.sheets.labels.rows import Labelled, Layout, fold_in_corrections
from wordsmooth.sheets.labels.spelling import (
    JOINER,
    NONE_OF_THESE,
    label_key,
    list_advice,
    usual_spellings,
)
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.sheet import ErrorCell, Sheet, as_text, name_key
from wordsmooth.text.phrases import counted, some

_FEWEST_ROWS_TO_DOUBT = 10
_MOST_DISTINCT_SHARE = 0.9
_SPELLED = {"newline": "\n", "\\n": "\n", "tab": "\t", "\\t": "\t", "space": " "}


def read_labelled(
    paths: Sequence[Path],
    options: ReadOptions,
    extras: Mapping[str, str],
    into: Labelled | None = None,
    append: bool = False,
) -> Labelled:
    """`extras` maps flags to further columns. `into` may bring the layout to expect.

    Unless `append`, a later file corrects the labels of the texts that it repeats.
    """
    data = into or Labelled()
    data.extras, layout = {flag: [] for flag in extras}, data.layout
    if (given := options.label_separator) is not None:
        if not given:
            raise InputError("--label-separator needs a character, such as ';'.")
        layout.label_separator = _SPELLED.get(given.lower(), given.strip() or given)
    layout.blank_means_none |= options.blank_means_none
    for path in paths:
        earlier, expected = len(data.texts), [*layout.text, *layout.label, *extras.values()]
        with open_sheet(path, options, expected) as sheet:
            sources = _add_sheet(data, sheet, options, extras)
        if earlier and not append:
            fold_in_corrections(data, earlier, sheet.name, sources)
    if not data.texts:
        raise InputError(f"No row has both a text and a label in the column {data.label_names}.")
    data.answers, data.parents = (_respelled(rows, data) for rows in (data.answers, data.parents))
    data.notices += filter(None, [data.list_advice])
    if data.multilabel:
        left = {
            row: tuple(n for n in row if label_key(n) != NONE_OF_THESE) for row in {*data.answers}
        }
        data.answers = [left[row] for row in data.answers]
    return data


def check_classes(data: Labelled, most: int) -> None:
    """Refuse labels that cannot be, or likely are not, the classes."""
    sizes = Counter(chain.from_iterable(data.answers))
    found = f"The label column {data.label_names} has {counted(len(sizes), 'distinct value')}"
    rows, shown = len(data.answers), some(list(sizes), 3)
    if rows >= _FEWEST_ROWS_TO_DOUBT and len(sizes) >= _MOST_DISTINCT_SHARE * max(
        sizes.total(), rows
    ):
        problem = (
            f"{found} in {rows:,} rows, so it is likely the wrong column: {shown}. "
            "Name another with --label."
        )
    elif not 2 <= len(sizes) <= most:
        problem = f"{found}: {shown}. It needs 2 to {most:,} classes."
    else:
        return
    raise InputError(f"{problem} {data.list_advice}".strip())


def _respelled(rows: list[tuple[str, ...]], data: Labelled) -> list[tuple[str, ...]]:
    usual = usual_spellings(chain.from_iterable(rows))
    merged = [
        f"{typed!r} into {label!r}"
        for typed, label in usual.items()
        if (typed.strip() if data.multilabel else typed) != label
    ]
    if merged:
        shown = ", ".join(merged[:5]) + " and more" * (len(merged) > 5)
        data.notices.append(
            f"Merged labels that differ only in case, spacing, a full stop or a .0: {shown}."
        )
    tidy = {row: tuple(usual[label] for label in row) for row in set(rows)}
    return [tidy[row] for row in rows]


def _add_sheet(
    data: Labelled, sheet: Sheet, options: ReadOptions, extras: Mapping[str, str]
) -> list[str]:
    """Returns the earlier row that each new one says it stands for, or ""."""
    layout, ours = data.layout, is_checking_sheet(sheet)
    texts = text_columns(sheet, options, layout.text)
    parents = parent_columns(sheet, options, layout.parent)
    labels = label_columns(sheet, options, layout.label, texts + parents)
    more = _extra_columns(sheet, extras)
    names = [[sheet.columns[c] or str(c + 1) for c in group] for group in (texts, labels, parents)]
    if not data.texts:
        layout.text, layout.label, layout.parent = names
    roles = zip(("text", "labels", "parents"), names, strict=True)
    said = ", ".join(f"{role} from {some(found)}" for role, found in roles if found)
    data.notices += [*sheet.take_notices(), f"{sheet.name}: {said}."]

    source = find_column(sheet, SOURCE) if ours else None
    kept: list[tuple[int, str, Cells, Cells, list[str]]] = []
    empty, errors = [], 0
    for number, cells in sheet.rows:
        text, own = joined_text(sheet.origin, number, cells, texts), [cells[c] for c in labels]
        if not text:
            empty.append(number)
        elif ErrorCell in map(type, own):
            data.unlabelled.append(text)
            errors += 1
        else:
            side = ["" if c is None else as_text(cells[c]).strip() for c in (source, *more)]
            above = tuple(plain(cells[c]) for c in parents if type(cells[c]) is not ErrorCell)
            kept.append((number, text, tuple(map(plain, own)), above, side))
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

    places = [sheet.where(number) for number, *_ in kept]
    answers = _answers(data, [row[2] for row in kept], names[1], places, ours)
    separators = _separators(layout, ours) if data.multilabel else []
    listed_parents = listed_labels([row[3] for row in kept], separators)[0]
    # In a sheet to check, a blank is a row that nobody has reached.
    none_applies, sources = layout.blank_means_none and not ours, []
    for (_, text, _, _, side), answer, above, place in zip(
        kept, answers, listed_parents, places, strict=True
    ):
        if not answer and not none_applies:
            data.unlabelled.append(text)
            continue
        data.texts.append(text)
        data.answers.append(answer)
        data.parents.append(above)
        data.places.append(place)
        sources.append(side[0])
        for values, value in zip(data.extras.values(), side[1:], strict=True):
            values.append(value)
    if data.multilabel and not ours and (blank := answers.count(())):
        taken = "none applies" if none_applies else "unlabelled"
        advice = "" if none_applies else " If no label applies to them, pass --blank-means-none."
        data.notices.append(
            f"{sheet.name}: took {counted(blank, 'row')} with no label as “{taken}”.{advice}"
        )
    return sources


def _extra_columns(sheet: Sheet, extras: Mapping[str, str]) -> list[int | None]:
    """A sheet of ours may lack them, or have them under another name."""
    present = set(map(name_key, sheet.columns))
    if not is_checking_sheet(sheet):
        return [find_column(sheet, name, flag) for flag, name in extras.items()]
    names = map(side_name, extras.values())
    return [find_column(sheet, name) if name_key(name) in present else None for name in names]


def _separators(layout: Layout, ours: bool) -> list[str]:
    """Between several labels in one cell."""
    given = [layout.label_separator] if layout.label_separator else []
    return [*given, JOINER.strip()] if ours or not given else given


def _answers(
    data: Labelled, rows: list[Cells], headings: list[str], places: list[str], ours: bool
) -> list[tuple[str, ...]]:
    """Each row's labels. This also finds out whether the texts can have several."""
    layout = data.layout
    data.multilabel |= len(headings) > 1 or bool(layout.label_separator) or layout.blank_means_none
    if len(headings) > 1 and (marked := marked_labels(rows, headings, places.__getitem__)):
        used = set(chain.from_iterable(marked))
        if unused := [heading for heading in headings if heading not in used]:
            data.notices.append(f"No row is marked for {some(unused)}.")
        return marked
    answers, lists = listed_labels(rows, _separators(layout, ours) if data.multilabel else [])
    data.multilabel |= lists
    if not data.multilabel:
        data.list_advice = data.list_advice or list_advice(
            dict.fromkeys(chain.from_iterable(answers))
        )
    return answers
