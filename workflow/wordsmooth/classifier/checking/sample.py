"""Rows that a person has checked, with their labels matched to a model's classes."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any, Self

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import row_columns
from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.matching import matched_labels
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.parents import Pair
from wordsmooth.sheets.labels.separators import typed_labels
from wordsmooth.sheets.labels.spelling import NONE_OF_THESE, label_key
from wordsmooth.sheets.sheet import as_text
from wordsmooth.text.copies import copy_key


@dataclass(frozen=True)
class Draw:
    """How one row came to be checked. Without a record of that, it is a plain random row.

    `rate` is how readily it was drawn, against a row in a plain random sample. Its text is on
    `copies` rows of the pile, which had `pile_rows`. A `skipped` row was left blank.
    """

    rate: float = 1.0
    copies: int | None = None
    pile_rows: int | None = None
    skipped: bool = False

    @classmethod
    def of(cls, inclusion_probability: float, copies: int, drawn: int, pile_rows: int) -> Self:
        """For one of so many rows that were `drawn` together."""
        exposure = -math.log1p(-min(inclusion_probability, 1 - 1e-9))
        return cls(exposure * pile_rows / drawn, copies, pile_rows)


@dataclass(frozen=True)
class CheckedSample:
    """`marks` has the texts' classes in `task`: a model's own, and then any new ones."""

    texts: Sequence[str]
    task: Task
    marks: sparse.csr_array
    draws: Sequence[Draw]

    @cached_property
    def skipped(self) -> np.ndarray:
        return np.array([draw.skipped for draw in self.draws], bool)

    @cached_property
    def copies(self) -> np.ndarray:
        return np.array([draw.copies or 1 for draw in self.draws], float)

    @cached_property
    def pile_rows(self) -> int | None:
        """The size of the pile that it was drawn from, if that was recorded."""
        sizes = sorted({draw.pile_rows for draw in self.draws if draw.pile_rows})
        if sizes and sizes[-1] > sizes[0] * defaults.MOST_GROWTH:
            raise InputError(
                f"These sheets were drawn from different piles, of {sizes[0]:,} and {sizes[-1]:,} "
                "rows. Pass only those of one."
            )
        return max(sizes, default=None)

    def take(self, rows: np.ndarray) -> "CheckedSample":
        texts, draws = [self.texts[row] for row in rows], [self.draws[row] for row in rows]
        return CheckedSample(texts, self.task, self.marks[rows], draws)

    def distinct(self) -> "CheckedSample":
        """One row for each text, which counts once however often it was checked.

        It has the answer that the text got most often, and of equals the latest.
        """
        rows_of = defaultdict(list)
        for row, text in enumerate(self.texts):
            rows_of[copy_key(text)].append(row)

        def standing(rows: list[int]) -> int:
            answers = {r: row_columns(self.marks, r) for r in rows if not self.draws[r].skipped}
            votes = Counter(answers.values())
            return max(answers or rows, key=lambda row: (votes[answers.get(row, ())], row))

        kept = self.take(np.array(list(map(standing, rows_of.values()))))
        # Where nothing recorded a text's copies in the pile, those in the sample stand for them.
        counted = zip(kept.draws, rows_of.values(), strict=True)
        return replace(kept, draws=[replace(d, copies=d.copies or len(r)) for d, r in counted])

    def inclusion_probabilities(self, copies: np.ndarray, pile_rows: int) -> np.ndarray:
        """Each distinct text's chance of being drawn, if it is on so many rows of so large a pile.

        The rates are scaled until the texts stand for the whole pile. That allows for a sheet left
        half done, and for several sheets together.
        """
        rates = copies * np.array([draw.rate for draw in self.draws])
        low, high = np.log([1e-12, 1e6])
        for _ in range(60):
            chances = -np.expm1(-rates * np.exp(middle := (low + high) / 2))
            low, high = (middle, high) if np.sum(copies / chances) > pile_rows else (low, middle)
        return chances

    def weights(self) -> np.ndarray:
        """The rows of the pile that each distinct text stands for, up to a factor."""
        if not self.pile_rows:
            return self.copies
        return self.copies / self.inclusion_probabilities(self.copies, self.pile_rows)

    @property
    def parent_marks(self) -> sparse.csr_array | None:
        return self.task.parent_marks(self.marks) if self.task.parents else None


def checked_sample(
    task: Task,
    texts: Sequence[str],
    rows: Sequence[tuple[Pair, ...]],
    draws: Sequence[Draw] | None = None,
) -> CheckedSample:
    """`rows` has each text's labels, each with its parent or None. Case and spacing may differ."""
    draws = draws or [Draw()] * len(rows)
    if not task.multilabel and any(
        len(row) + draw.skipped != 1 for row, draw in zip(rows, draws, strict=True)
    ):
        raise InputError(
            "This model gives one label to a text, and these texts have lists of them."
        )
    wider, marks = matched_labels(task, rows)
    if not np.any(marks.indices < len(task.classes)):
        raise InputError("None of the checked labels is a class of this model.")
    return CheckedSample(texts, wider, marks, draws)


# So many blanks in a row are where a person stopped. Fewer were skipped.
BLANKS_NOT_REACHED = 10


def skipped_rows(blank: Sequence[bool]) -> list[bool]:
    """Which of a sheet's blank rows a person passed over. The others they had not reached.

    >>> skipped_rows([False, True, False, True])
    [False, True, False, False]
    """
    runs = [(is_blank, len(list(run))) for is_blank, run in groupby(blank)]
    return [
        is_blank and length < BLANKS_NOT_REACHED and number < len(runs)
        for number, (is_blank, length) in enumerate(runs, 1)
        for _ in range(length)
    ]


def typed_sample(
    task: Task, texts: Sequence[str], rows: Sequence[tuple[Pair, ...]]
) -> CheckedSample:
    """From a caller's labels, which may be as a person typed them: blank, or several in one."""
    known = {label_key(as_text(name)) for name in [*task.classes, *task.names]}

    def pairs(label: Any, parent: Any) -> list[Pair]:
        text = as_text(label)
        if task.multilabel and label_key(text) == NONE_OF_THESE:
            return []
        parts = typed_labels(text, known)
        return [(label, parent)] if len(parts) == 1 else [(part, None) for part in parts]

    blank = [bool(row) and not any(as_text(label).strip() for label, _ in row) for row in rows]
    skipped = skipped_rows(blank)
    kept = [row for row in range(len(rows)) if skipped[row] or not blank[row]]
    parted = [tuple(found for pair in rows[row] for found in pairs(*pair)) for row in kept]
    draws = [Draw(skipped=skipped[row]) for row in kept]
    return checked_sample(task, [texts[row] for row in kept], parted, draws)
