"""Let a later file correct the labels of the earlier ones."""

from typing import Any

from wordsmooth.sheets.labelled_rows import Labelled
from wordsmooth.sheets.labels import label_key
from wordsmooth.sheets.sheet import row_of
from wordsmooth.text.copies import copy_key
from wordsmooth.text.phrases import counted


def fold_in_corrections(data: Labelled, earlier: int, name: str, sources: list[str]) -> None:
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
            old, new = (set(map(label_key, data.answers[n])) for n in (row, later))
            changed += old != new
            if old != new or data.parents[later]:
                data.answers[row], data.parents[row] = data.answers[later], data.parents[later]
            data.places[row] = data.places[later]
    known = set(keys[:earlier])
    kept = [row for row, key in enumerate(keys) if row < earlier or key not in known]
    if repeats := len(keys) - len(kept):
        data.notices.append(
            f"{name}: {counted(repeats, 'text')} also in an earlier file; its labels win, which "
            f"changes {counted(changed, 'row')}. To keep all rows as they are, pass --append."
        )
    columns: list[list[Any]] = [data.texts, data.answers, data.parents, data.places]
    for column in (*columns, *data.extras.values()):
        column[:] = [column[row] for row in kept]
