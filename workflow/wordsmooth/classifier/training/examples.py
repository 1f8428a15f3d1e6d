"""Training data, checked."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from wordsmooth.classifier.given import given_column, refuse_missing
from wordsmooth.classifier.model.targets import Targets
from wordsmooth.classifier.training.answers import checked_answers
from wordsmooth.errors import InputError
from wordsmooth.matrices import row_columns
from wordsmooth.text.tokens import MAX_TEXT_CHARACTERS, checked_texts


@dataclass(frozen=True)
class Examples:
    """`answers` marks the classes of each distinct answer, and `truth` has each text's answer.

    `times` and `groups` are ranks from 0, one per labelled text. `weights` says how much each of
    those matters. A row of weight 0 is left out.
    """

    texts: list[str]
    truth: np.ndarray
    answers: sparse.csr_array
    targets: Targets
    unlabelled: list[str]
    times: np.ndarray | None
    groups: np.ndarray | None
    weights: np.ndarray

    def classes_of(self, row: int) -> tuple[int, ...]:
        return row_columns(self.answers, self.truth[row])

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
    parents: Iterable[Any] | Mapping[Any, Any] | None = None,
) -> Examples:
    texts = bounded_texts(texts)
    targets, answers, truth = checked_answers(labels, parents, len(texts))
    return Examples(
        texts,
        truth,
        answers,
        targets,
        [] if unlabelled is None else [t for t in bounded_texts(unlabelled) if t.strip()],
        None if times is None else _ranks(times, "times", len(texts)),
        None if groups is None else _ranks(groups, "groups", len(texts)),
        np.ones(len(texts)) if weights is None else _checked_weights(weights, len(texts)),
    )


def _checked_weights(weights: Iterable[float], count: int) -> np.ndarray:
    found = np.array(list(weights), float)
    if found.shape != (count,):
        raise InputError(f"There are {count:,} texts and {len(found):,} sample weights.")
    if not (np.isfinite(found).all() and found.min() >= 0 and found.any()):
        raise InputError("The sample weights must be numbers from 0, and not all 0.")
    return found / found[found > 0].mean()


def _ranks(values: Iterable[Any], name: str, count: int) -> np.ndarray:
    """Each value's place among the distinct ones."""
    column = given_column(values, name, count)
    refuse_missing(column, name)
    try:
        rank = {value: place for place, value in enumerate(sorted(set(column)))}
    except TypeError as error:
        raise InputError(f"The {name} must be of one kind: {error}.") from error
    return np.array([rank[value] for value in column], np.int64)
