"""Training data, checked."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordsmooth.errors import InputError
from wordsmooth.text.tokens import MAX_TEXT_CHARACTERS, checked_texts, one_column

MAX_CLASSES = 5000


@dataclass(frozen=True)
class Examples:
    """`truth` indexes `classes`. `times` and `groups` are ranks from 0, one per labelled text.

    `weights` says how much each of those matters. A row of weight 0 is left out.
    """

    texts: list[str]
    truth: np.ndarray
    classes: list[Any]
    unlabelled: list[str]
    times: np.ndarray | None
    groups: np.ndarray | None
    weights: np.ndarray

    @property
    def method(self) -> str:
        """How validation holds rows out."""
        given = {"time": self.times, "group": self.groups}
        return " and ".join(n for n, ranks in given.items() if ranks is not None) or "random"


def bounded_texts(texts: Iterable[str]) -> list[str]:
    checked = checked_texts(texts)
    if max(map(len, checked), default=0) > MAX_TEXT_CHARACTERS:
        position = [len(text) > MAX_TEXT_CHARACTERS for text in checked].index(True)
        raise InputError(
            f"The text at index {position} is over the limit of {MAX_TEXT_CHARACTERS:,} characters."
        )
    return checked


def checked_examples(
    texts: Iterable[str],
    labels: Iterable[Any],
    unlabelled: Iterable[str] | None = None,
    times: Iterable[Any] | None = None,
    groups: Iterable[Any] | None = None,
    weights: Iterable[float] | None = None,
) -> Examples:
    texts = bounded_texts(texts)
    classes, truth = _ranks(labels, "labels", len(texts))
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise InputError(
            f"Training needs 2 to {MAX_CLASSES:,} classes, and these labels have {len(classes):,}."
        )
    if not all(isinstance(label, str | int | float) for label in classes):
        raise InputError(f"A label must be a string or a number, not {classes[0]!r}.")
    return Examples(
        texts,
        truth,
        classes,
        [] if unlabelled is None else [t for t in bounded_texts(unlabelled) if t.strip()],
        None if times is None else _ranks(times, "times", len(texts))[1],
        None if groups is None else _ranks(groups, "groups", len(texts))[1],
        np.ones(len(texts)) if weights is None else _checked_weights(weights, len(texts)),
    )


def _checked_weights(weights: Iterable[float], count: int) -> np.ndarray:
    found = np.array(list(weights), float)
    if found.shape != (count,):
        raise InputError(f"There are {count:,} texts and {len(found):,} sample weights.")
    if not (np.isfinite(found).all() and found.min() >= 0 and found.any()):
        raise InputError("The sample weights must be numbers from 0, and not all 0.")
    return found / found[found > 0].mean()


def _is_missing(value: Any) -> bool:
    """None, NaN, or pandas' NA and NaT, none of which is plainly equal to itself."""
    return value is None or (value == value) is not True


def _refuse_missing(values: list[Any], name: str) -> None:
    for row, value in enumerate(values):
        if _is_missing(value):
            raise InputError(f"The {name} must have none missing, and index {row} is {value!r}.")


def _ranks(values: Iterable[Any], name: str, count: int) -> tuple[list[Any], np.ndarray]:
    """The distinct values in order, and each value's place among them."""
    plain = [v.item() if isinstance(v, np.generic) else v for v in one_column(values, name)]
    if len(plain) != count:
        raise InputError(f"There are {count:,} texts and {len(plain):,} {name}.")
    try:
        distinct = sorted(set(plain))
    except TypeError as error:
        _refuse_missing(plain, name)
        raise InputError(f"The {name} must be of one kind: {error}.") from error
    if any(map(_is_missing, distinct)):
        _refuse_missing(plain, name)
    rank = {value: place for place, value in enumerate(distinct)}
    return distinct, np.array([rank[value] for value in plain], np.int64)
