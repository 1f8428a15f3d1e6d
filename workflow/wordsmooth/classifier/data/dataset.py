"""Training data, checked once. The commands and the Python API both build it here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import marked, one_hot, row_columns
from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.codebook import Codebook
from wordsmooth.classifier.data.inputs import (
    Parents,
    bounded_texts,
    indicator_matrix,
    input_column,
    label_pairs,
    refuse_missing,
    weight_column,
)
from wordsmooth.classifier.data.origins import Origins
from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.origin import BY_A_PERSON, LabelOrigin
from wordsmooth.sheets.labels.parents import Pair
from wordsmooth.sheets.sheet import as_text
from wordsmooth.text.fingerprints import fingerprints
from wordsmooth.text.phrases import some


class Phrases(NamedTuple):
    """`texts` that name or describe classes, each one of the `classes`."""

    texts: list[str]
    classes: np.ndarray

    def marks(self, task: Task) -> sparse.csr_array:
        return one_hot(self.classes, len(task.classes))


@dataclass(frozen=True)
class Dataset:
    """`answer_marks` has the classes of each distinct answer, and `answers` each text's answer.

    `times` and `groups` are ranks from 0, one per labelled text. `weights` says how much each of
    those matters. A row of weight 0 is left out.
    `origins` says what each label stands for. `phrases` are a codebook's.
    """

    texts: list[str]
    answers: np.ndarray
    answer_marks: sparse.csr_array
    task: Task
    unlabelled: list[str]
    times: np.ndarray | None
    groups: np.ndarray | None
    weights: np.ndarray
    origins: Origins
    phrases: Phrases | None

    @classmethod
    def of(
        cls,
        texts: Iterable[str],
        labels: Iterable[Any],
        unlabelled: Iterable[str] | None = None,
        times: Iterable[Any] | None = None,
        groups: Iterable[Any] | None = None,
        weights: Iterable[float] | None = None,
        parents: Parents = None,
        codebook: Codebook | None = None,
        origins: Sequence[LabelOrigin] | None = None,
        multilabel: bool = False,
    ) -> Self:
        """`multilabel` says so where there are no labels to show it.

        A machine's label for a text that a person labelled too is left out.
        """
        texts = bounded_texts(texts)
        others = [] if unlabelled is None else [t for t in bounded_texts(unlabelled) if t.strip()]
        counts = np.ones(len(texts)) if weights is None else _weights(weights, len(texts))
        found = Origins([BY_A_PERSON] * len(texts) if origins is None else origins)
        if found.guessed.any():
            prints = fingerprints(texts)
            counts[found.guessed & np.isin(prints, prints[~found.guessed & (counts > 0)])] = 0
        rows, kind = label_pairs(labels, parents, len(texts))
        if codebook:
            codebook, rows = codebook.applied_to(rows)
        answers, marks, task = _numbered_answers(
            rows,
            codebook.classes if codebook else [],
            Multilabel if multilabel else kind,
            codebook.has_parents if codebook else parents is not None,
        )
        if (table := indicator_matrix(labels)) is not None:
            task = Multilabel(task.classes, task.parents, columns=table.shape[1])
        return cls(
            texts,
            answers,
            marks,
            task,
            others,
            None if times is None else _ranks(times, "times", len(texts)),
            None if groups is None else _ranks(groups, "groups", len(texts)),
            counts,
            found,
            _phrases(codebook, task, marks) if codebook else None,
        )

    def classes_of(self, row: int) -> tuple[int, ...]:
        return row_columns(self.answer_marks, self.answers[row])

    @property
    def by_people(self) -> np.ndarray:
        """The rows in use that a person labelled."""
        return np.flatnonzero(self.weights * ~self.origins.guessed)

    @property
    def rests_on_guesses(self) -> bool:
        """Whether a machine's labels must serve for validation too, for want of a person's."""
        few = len(self.by_people) < defaults.FEWEST_ROWS_TO_VALIDATE
        return few and bool(self.origins.guessed.any())

    def reweighted(self, of_a_person: float, of_a_guess: float) -> "Dataset":
        factors = np.where(self.origins.guessed, of_a_guess, of_a_person)
        return replace(self, weights=self.weights * factors)

    @property
    def method(self) -> str:
        """How validation holds rows out."""
        given = {"time": self.times, "group": self.groups}
        return " and ".join(n for n, ranks in given.items() if ranks is not None) or "random"


def _numbered_answers(
    rows: list[tuple[Pair, ...]], listed: list[Pair], kind: type[Task], has_parents: bool
) -> tuple[np.ndarray, sparse.csr_array, Task]:
    """The classes are those of the rows, and any `listed` ones."""
    distinct = list(dict.fromkeys(rows))
    uses = Counter(dict.fromkeys(listed, 0))
    uses.update(chain.from_iterable(distinct))
    most = kind.most_classes
    if not 2 <= len(uses) <= most:
        raise InputError(
            f"Training needs 2 to {most:,} classes, and these labels have {len(uses):,}."
        )
    if has_parents and (orphans := [label for label, parent in uses if parent is None]):
        raise InputError(f"The label {orphans[0]!r} has no parent.")
    try:
        classes = sorted(uses)
    except TypeError as error:
        raise InputError(f"The labels must be of one kind: {error}.") from error
    code_of = {pair: code for code, pair in enumerate(classes)}
    # In the order of their rarest classes, so that dealing rows by answer spreads those over folds.
    sets = {row: tuple(sorted((uses[pair], code_of[pair]) for pair in row)) for row in distinct}
    place = {found: number for number, found in enumerate(sorted(set(sets.values())))}
    owners = np.repeat(np.arange(len(place)), list(map(len, place)))
    members = np.array([code for found in place for _, code in found], int)
    answer_of = {row: place[found] for row, found in sets.items()}
    names, above = map(list, zip(*classes, strict=True))
    return (
        np.array([answer_of[row] for row in rows], np.int64),
        marked(owners, members, (len(place), len(classes))),
        kind(names, above if has_parents else None),
    )


def _phrases(codebook: Codebook, task: Task, marks: sparse.csr_array) -> Phrases:
    pairs = zip(task.classes, task.parents or [None] * len(task.classes), strict=True)
    code_of = {pair: code for code, pair in enumerate(pairs)}
    said = zip(codebook.phrases, codebook.classes, strict=True)
    found = [(text, code_of[pair]) for text, pair in said if text]
    known = {code for _, code in found} | set(marks.indices.tolist())
    mute = {code: as_text(name) for code, name in enumerate(task.names) if code not in known}
    if 2 * len(mute) >= len(task.classes):
        raise InputError(
            "The codebook has no words to go by, and no labelled "
            f"row, for {some([*mute.values()])}. "
            "Add a column called description."
        )
    found += [(name, code) for code, name in mute.items()]  # among words, "no" is one too
    return Phrases([text for text, _ in found], np.array([code for _, code in found], int))


def _weights(weights: Iterable[float], count: int) -> np.ndarray:
    found = np.array(weight_column(weights, count), float)
    if not found.any():
        raise InputError("The sample weights must not be all 0.")
    return found / found[found > 0].mean()


def _ranks(values: Iterable[Any], name: str, count: int) -> np.ndarray:
    """Each value's place among the distinct ones."""
    column = input_column(values, name, count)
    refuse_missing(column, name)
    try:
        rank = {value: place for place, value in enumerate(sorted(set(column)))}
    except TypeError as error:
        raise InputError(f"The {name} must be of one kind: {error}.") from error
    return np.array([rank[value] for value in column], np.int64)
