"""Rows that a person has checked, with their labels matched to a model's classes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import row_columns
from wordsmooth.classifier.data.inputs import COLLECTIONS
from wordsmooth.classifier.data.matching import matched_labels
from wordsmooth.classifier.data.origins import Origins, Standing
from wordsmooth.classifier.data.silence import TELLING_ABSENCE
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.columns import LABEL, TEXT
from wordsmooth.sheets.labels.origin import (
    BY_A_PERSON,
    LabelOrigin,
    whole_draws,
    with_skipped,
)
from wordsmooth.sheets.labels.parents import Pair
from wordsmooth.sheets.labels.separators import typed_labels
from wordsmooth.sheets.labels.spelling import NONE_OF_THESE, label_key
from wordsmooth.sheets.sheet import as_text
from wordsmooth.text.copies import copy_key
from wordsmooth.text.phrases import some

DRAW_SOME = "For a random sample, fill in a sheet from wordsmooth review."


@dataclass(frozen=True)
class CheckedSample:
    """`marks` has the texts' classes in `task`: a model's own, and then any new ones.

    Each text was checked so many `times`, if copies were merged.
    """

    texts: Sequence[str]
    task: Task
    marks: sparse.csr_array
    origins: Origins
    times: np.ndarray

    @property
    def skipped(self) -> np.ndarray:
        return self.origins.skipped

    @cached_property
    def standing(self) -> Standing:
        """What each text stands for, in the one pile that they must all be from."""
        self.origins.check_one_pile()
        return self.origins.standing(self.times)

    def take(self, rows: np.ndarray) -> "CheckedSample":
        texts = [self.texts[row] for row in rows]
        return CheckedSample(
            texts, self.task, self.marks[rows], self.origins.take(rows), self.times[rows]
        )

    def in_task(self, wider: Task) -> "CheckedSample":
        """With no marks for the further classes of a task that begins with its own."""
        marks = self.marks.copy()
        marks.resize(len(self.texts), len(wider.classes))
        return replace(self, task=wider, marks=marks)

    def distinct(self) -> "CheckedSample":
        """One row for each text, with its commonest answer; of equals, the latest."""
        rows_of = defaultdict(list)
        for row, text in enumerate(self.texts):
            rows_of[copy_key(text)].append(row)

        def standing(rows: list[int]) -> int:
            answers = {r: row_columns(self.marks, r) for r in rows if not self.skipped[r]}
            votes = Counter(answers.values())
            return max(answers or rows, key=lambda row: (votes[answers.get(row, ())], row))

        kept = self.take(np.array(list(map(standing, rows_of.values()))))
        return replace(kept, times=np.array([self.times[rows].sum() for rows in rows_of.values()]))

    @property
    def parent_marks(self) -> sparse.csr_array | None:
        return self.task.parent_marks(self.marks) if self.task.parents else None


def checked_sample(
    task: Task,
    texts: Sequence[str],
    rows: Sequence[tuple[Pair, ...]],
    origins: Sequence[LabelOrigin] | None = None,
) -> CheckedSample:
    """`rows` has each text's labels, each with its parent or None. Case and spacing may differ."""
    found = Origins(origins or [BY_A_PERSON] * len(rows))
    if found.bias:
        raise InputError(f"These rows measure nothing: {found.bias}. {DRAW_SOME}")
    if not task.multilabel and np.any(found.skipped + np.array(list(map(len, rows)), int) != 1):
        raise InputError(
            "This model gives one label to a text, and these texts have lists of them."
        )
    if found.skipped.all():
        raise InputError("No checked row has a label. Fill in the column label.")
    wider, marks = matched_labels(task, rows)
    if not np.any(marks.indices < len(task.classes)):
        raise InputError("None of the checked labels is a class of this model.")
    return CheckedSample(texts, wider, marks, found, np.ones(len(rows), int))


def check_not_outdated(model: Model, name: str, columns: Mapping[Any, Sequence[Any]]) -> None:
    """Refuse a sheet from before a class existed, whose rows would all count against that class.

    Such a sheet neither uses nor suggests a class that the model expects on several of its rows.
    """
    suggested = [cells for key, cells in columns.items() if str(key).startswith("suggestion_")]
    if not (suggested and TEXT in columns):
        return
    task, known = model.task, set(map(label_key, model.task.known_labels))
    cells = [*chain(*suggested), *columns.get(LABEL, ())]
    typed = {as_text(x) for c in cells for x in (c if isinstance(c, COLLECTIONS) else [c])}
    parts = {part for text in typed for part in typed_labels(text, known)}
    keys = {label_key(own) for part in parts for own in (part, part.rpartition(" > ")[2])}
    found = model.predict(list(map(as_text, columns[TEXT])), for_precision=False).candidates
    expected = np.bincount(found.classes, found.confidence, len(task.classes))
    expected[[code for key in keys for code in task.aliases.get(key, ())]] = 0
    new = (as_text(task.classes[code]) for code in np.flatnonzero(expected >= TELLING_ABSENCE))
    if lacking := [label for label in new if label_key(label) not in keys]:
        raise InputError(
            f"{name} is from before the model had {some(lacking)}, so its rows would all count "
            "against that. Add the label to the rows that have it, or draw a new sheet with "
            "wordsmooth review. If none has it, delete the suggestion columns."
        )


def typed_pairs(task: Task, rows: Sequence[tuple[Pair, ...]]) -> list[tuple[Pair, ...] | None]:
    """From labels as a person typed them, perhaps several in one. A blank row becomes None."""
    known = set(map(label_key, task.known_labels))

    def pairs(label: Any, parent: Any) -> list[Pair]:
        text = as_text(label)
        if task.multilabel and label_key(text) == NONE_OF_THESE:
            return []
        parts = typed_labels(text, known)
        return [(label, parent)] if len(parts) == 1 else [(part, None) for part in parts]

    def parted(row: tuple[Pair, ...]) -> tuple[Pair, ...] | None:
        if row and not any(as_text(label).strip() for label, _ in row):
            return None
        return tuple(found for pair in row for found in pairs(*pair))

    of_row = {row: parted(row) for row in set(rows)}
    return [of_row[row] for row in rows]


def typed_sample(
    task: Task,
    texts: Sequence[str],
    rows: Sequence[tuple[Pair, ...]],
    origins: Sequence[LabelOrigin] | None = None,
) -> CheckedSample:
    """From a caller's labels, of which the blank ones were skipped or not reached."""
    parted, origins = typed_pairs(task, rows), whole_draws(origins or [BY_A_PERSON] * len(rows))
    origins = with_skipped(origins, [row is None for row in parted])
    kept = [n for n, row in enumerate(parted) if row is not None or origins[n].skipped]
    return checked_sample(
        task, [texts[n] for n in kept], [parted[n] or () for n in kept], [origins[n] for n in kept]
    )
