"""Labelled rows, the way that they were stored, and how a later file corrects them."""

from dataclasses import dataclass, field
from typing import Any

from wordsmooth.sheets.labels.parents import Pair, paired
from wordsmooth.sheets.labels.spelling import label_key
from wordsmooth.sheets.sheet import row_of
from wordsmooth.text.copies import copy_key
from wordsmooth.text.phrases import counted


@dataclass
class Layout:
    """The columns and flags that a model remembers, so that later files need none."""

    text: list[str] = field(default_factory=list)
    label: list[str] = field(default_factory=list)
    parent: list[str] = field(default_factory=list)
    label_separator: str | None = None
    blank_means_none: bool = False


@dataclass
class Labelled:
    """`texts`, `answers`, `parents`, `places` and each of `extras` have an entry per labelled row.

    An answer has one label, unless they are `multilabel`. `layout` is the first file's.
    `list_advice` is for labels that look like lists, and were not taken so.
    """

    layout: Layout = field(default_factory=Layout)
    multilabel: bool = False
    texts: list[str] = field(default_factory=list)
    answers: list[tuple[str, ...]] = field(default_factory=list)
    parents: list[tuple[str, ...]] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    extras: dict[str, list[str]] = field(default_factory=dict)
    unlabelled: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    list_advice: str = ""

    @property
    def labels(self) -> list[Any]:
        """Each row's label, or its several."""
        return self.answers if self.multilabel else [label for (label,) in self.answers]

    @property
    def label_names(self) -> str:
        return ", ".join(self.layout.label[:3]) + " and more" * (len(self.layout.label) > 3)

    def pairs(self) -> list[tuple[Pair, ...]]:
        """Each row's labels, each with its parent or None."""
        return paired(self.answers, self.parents, self.places.__getitem__)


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
