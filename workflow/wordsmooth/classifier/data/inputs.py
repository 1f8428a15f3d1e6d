"""Check the labels, parents and other columns that a caller gives."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.classifier.tasks.single_label import SingleLabel
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.parents import Pair, paired
from wordsmooth.sheets.values.groups import Group, GroupNames
from wordsmooth.sheets.values.weights import LARGEST_WEIGHT
from wordsmooth.text.tokens import MAX_TEXT_CHARACTERS, one_column, text_list

COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)

Parents = Iterable[Any] | Mapping[Any, Any] | None


def plain_column(values: Iterable[Any], name: str) -> list[Any]:
    """With Python's own numbers and strings for those of NumPy."""
    return [v.item() if isinstance(v, np.generic) else v for v in one_column(values, name)]


def input_column(values: Iterable[Any], name: str, count: int) -> list[Any]:
    column = plain_column(values, name)
    if len(column) != count:
        raise InputError(f"There are {count:,} texts and {len(column):,} {name}.")
    return column


def is_missing(value: Any) -> bool:
    """None, NaN, or pandas' NA and NaT, none of which is plainly equal to itself."""
    return value is None or (value == value) is not True


def refuse_missing(values: Iterable[Any], name: str) -> None:
    for row, value in enumerate(values):
        if not isinstance(value, COLLECTIONS) and is_missing(value):
            raise InputError(f"The {name} must have none missing, and index {row} is {value!r}.")


def _as_tuples(column: list[Any], name: str) -> list[tuple[Any, ...]]:
    rows = [
        tuple(v.item() if isinstance(v, np.generic) else v for v in value)
        if isinstance(value, COLLECTIONS)
        else (value,)
        for value in column
    ]
    for value in chain.from_iterable(rows):
        if not isinstance(value, str | int | float) or value != value:
            raise InputError(f"A {name} must be a string or a number, not {value!r}.")
    return rows


def indicator_matrix(labels: Any) -> np.ndarray | None:
    """The labels as scikit-learn's table of 0 and 1, with a column for each, if they are one."""
    rows = isinstance(labels, list | tuple) and labels and isinstance(labels[0], COLLECTIONS)
    if rows or len(getattr(labels, "shape", ())) == 2:
        with suppress(ValueError):  # the rows differ in length
            table = labels.toarray() if sparse.issparse(labels) else np.asarray(labels)
            numbers = table.ndim == 2 and table.shape[1] > 1 and table.dtype.kind in "biuf"
            if numbers and np.isin(table, (0, 1)).all():
                return table
    return None


def label_pairs(
    labels: Iterable[Any], parents: Parents, count: int
) -> tuple[list[tuple[Pair, ...]], type[Task]]:
    """Each row's labels, each with its parent or None; and the kind of task that they are for."""
    if (table := indicator_matrix(labels)) is not None:
        labels = [np.flatnonzero(row).tolist() for row in table]
    column = input_column(labels, "labels", count)
    refuse_missing(column, "labels")
    listed = [isinstance(value, COLLECTIONS) for value in column]
    if any(listed) and not all(listed):
        row = listed.index(False)
        raise InputError(
            f"Some labels are lists, so all must be, and index {row} is {column[row]!r}."
        )
    rows, kind = _as_tuples(column, "label"), Multilabel if any(listed) else SingleLabel
    if parents is None or isinstance(parents, Mapping):
        parent_of = parents or {}
        pairs = {
            r: tuple((label, parent_of.get(label)) for label in dict.fromkeys(r)) for r in set(rows)
        }
        return [pairs[row] for row in rows], kind
    above = [
        () if not isinstance(value, COLLECTIONS) and is_missing(value) else value
        for value in input_column(parents, "parents", count)
    ]
    return paired(rows, _as_tuples(above, "parent"), "Index {}".format), kind


def named_columns(table: Any) -> list[tuple[Any, Any]]:
    """Of a mapping, or of a table of pandas, polars or Arrow."""
    if hasattr(table, "items"):
        return list(table.items())
    return [(name, table[name]) for name in getattr(table, "column_names", None) or table.columns]


def group_column(by: Any, count: int) -> tuple[list[str], list[Group]]:
    """The names of the columns in `by`, and each row's group."""
    if by is None:
        return [], [()] * count
    if isinstance(by, list) and by and all(len(getattr(column, "shape", ())) == 1 for column in by):
        named = [(getattr(column, "name", None), column) for column in by]
    elif isinstance(by, Mapping) or hasattr(by, "columns"):
        named = named_columns(by)
    else:
        named = [(getattr(by, "name", None), by)]
    columns = [
        [None if is_missing(value) else value for value in input_column(column, "groups", count)]
        for _, column in named
    ]
    groups = list(map(GroupNames(len(columns)).of, zip(*columns, strict=True))) or [()] * count
    return ["group" if name is None else str(name) for name, _ in named], groups


def weight_column(weights: Iterable[float], count: int) -> list[float]:
    column = input_column(weights, "sample weights", count)
    for row, weight in enumerate(column):
        if not isinstance(weight, int | float) or not 0 <= weight < LARGEST_WEIGHT:
            raise InputError(
                f"The sample weights must be numbers from 0, and index {row} is {weight!r}."
            )
    return column


def bounded_texts(texts: Iterable[str]) -> list[str]:
    checked = text_list(texts)
    if max(map(len, checked), default=0) > MAX_TEXT_CHARACTERS:
        position = [len(text) > MAX_TEXT_CHARACTERS for text in checked].index(True)
        raise InputError(
            f"The text at index {position} is over the limit of {MAX_TEXT_CHARACTERS:,} characters."
        )
    return checked
