"""Run a model over a pile of weighted texts in groups, and keep only the sums that shares need."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from wordsmooth.arrays.keys import KeyIndex
from wordsmooth.classifier.checking.sample import CheckedSample
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.values.groups import Group, check_group_count
from wordsmooth.text.copies import is_no_answer
from wordsmooth.text.fingerprints import fingerprints

_MOST_SHARES = 100_000
# So many clear cases are kept for each class, and by choice those of this many characters.
_CLEAR_CASES, READABLE = 30, range(15, 200)


class Means(NamedTuple):
    """What the model says of some rows, in a column for each class and then for each parent.

    `counted` is the mean of its labels, and `probability` of its probabilities. `known` and `seen`
    have one column: the texts that it knows anything in, and those that it was trained on.
    """

    counted: np.ndarray
    probability: np.ndarray
    known: np.ndarray
    seen: np.ndarray


@dataclass(frozen=True)
class Subpile:
    """A group of a pile, or all of it: `rows` with so many distinct `texts`, of a total `weight`.

    For the rest, the weights add up to 1. `squares` is the sum of their squares, and `text_squares`
    the same where a text's copies are one row. `checked` has shape (3, checked texts): the number
    of their rows, and their weights and squares.
    """

    rows: int
    texts: int
    weight: float
    squares: float
    text_squares: float
    checked: np.ndarray
    by_weights: Means
    by_squares: Means


@dataclass(frozen=True)
class Pile:
    """`clearest` has some texts for each class that surely have it and little else, the best first.

    Left out are the `empty` rows, the `unanswered` that hold only a filler, and any groups that are
    `weightless`.
    """

    groups: dict[Group, Subpile]
    whole: Subpile
    clearest: dict[int, list[str]]
    empty: int
    unanswered: int
    weightless: list[Group]


def counted_pile(
    model: Model, rows: Iterable[tuple[Group, str, float]], checked: CheckedSample | None
) -> Pile:
    """From each row's group, text and weight. The `checked` texts must be distinct."""
    task, left_out = checked.task if checked else model.task, Counter[bool]()
    numbers: dict[Group, int] = {}
    clearest: dict[int, list[tuple[float, str]]] = defaultdict(list)
    sums: dict[int, Any] = defaultdict(float)

    def answers() -> Iterator[tuple[int, str, float]]:
        for group, text, weight in rows:
            if is_no_answer(text):
                left_out[bool(text.strip())] += 1
            else:
                yield numbers.setdefault(group, len(numbers)), text, weight

    stream, kept = answers(), []
    while batch := list(islice(stream, model.texts_at_once)):
        check_group_count(len(numbers), _MOST_SHARES // len(model.classes))
        owners, texts, weights = zip(*batch, strict=True)
        kept.append((np.array(owners), prints := fingerprints(texts), np.array(weights, float)))
        _, firsts, places = np.unique(prints, return_index=True, return_inverse=True)
        prediction = model.predict(distinct := [texts[row] for row in firsts.tolist()])
        _add_sums(sums, kept[-1][0], places, kept[-1][2], _values(prediction, task))
        _add_clearest(clearest, distinct, prediction)
    if not kept:
        raise InputError("There are no texts to count.")

    owner, prints, weight = map(np.concatenate, zip(*kept, strict=True))
    if not weight.any():
        raise InputError("Every text has the weight 0.")
    wanted = fingerprints(checked.texts if checked else ())
    members = np.split(np.argsort(owner, kind="stable"), np.cumsum(np.bincount(owner))[:-1])
    groups = {
        group: _subpile(prints[own], weight[own], wanted, sums[numbers[group]])
        for group, own in zip(numbers, members, strict=True)
        if weight[own].any()
    }
    used = (np.bincount(owner, weight) > 0)[owner]
    return Pile(
        groups=groups,
        whole=_subpile(prints[used], weight[used], wanted, np.sum(list(sums.values()), axis=0)),
        clearest={code: [text for _, text in best] for code, best in clearest.items()},
        empty=left_out[False],
        unanswered=left_out[True],
        weightless=[group for group in numbers if group not in groups],
    )


def probability_columns(prediction: Prediction, task: Task) -> np.ndarray:
    """The probabilities of the classes of `task`, then of its parents. A new one has none."""
    levels = [(prediction, task)] + ([(prediction.upper, task.upper)] if task.parents else [])
    return np.hstack(
        [
            np.pad(own.probabilities, ((0, 0), (0, len(wider.classes) - len(own.task.classes))))
            for own, wider in levels
        ]
    )


def _values(prediction: Prediction, task: Task) -> np.ndarray:
    """Each text's part in the `Means`, side by side."""
    marks = task.with_parents(prediction.labels(None).marks((len(prediction), len(task.classes))))
    columns = probability_columns(prediction, task)
    return np.column_stack([marks, columns, prediction.known, prediction.seen])


def _add_sums(
    sums: dict[int, Any],
    owners: np.ndarray,
    places: np.ndarray,
    weights: np.ndarray,
    values: np.ndarray,
) -> None:
    """Add each row's `values`, at its place, to its owner's: by its weight, and by the square."""
    added = [
        sparse.coo_array((w, (owners, places))).tocsr() @ values for w in (weights, weights**2)
    ]
    for owner, both in enumerate(np.stack(added, axis=1)):
        sums[owner] += both


def _add_clearest(
    clearest: dict[int, list[tuple[float, str]]], texts: Sequence[str], prediction: Prediction
) -> None:
    found, totals = prediction.labels(None), prediction.probabilities.sum(axis=1)
    readable = np.array([len(text) in READABLE for text in texts])
    scores = 2 * found.confidence + (readable - totals)[found.texts] / 2
    for code in np.unique(found.classes).tolist():
        own = np.flatnonzero(found.classes == code)
        best = own[np.argsort(-scores[own], kind="stable")[:_CLEAR_CASES]]
        cases = {(float(scores[entry]), texts[found.texts[entry]]) for entry in best}
        clearest[code] = heapq.nlargest(_CLEAR_CASES, cases.union(clearest[code]))


def _subpile(
    prints: np.ndarray, weights: np.ndarray, wanted: np.ndarray, sums: np.ndarray
) -> Subpile:
    def means(values: np.ndarray) -> Means:
        return Means(*np.split(values, [len(values) // 2 - 1, -2, -1]))

    total, order = weights.sum(), np.argsort(wanted)
    shares, places = weights / total, KeyIndex(wanted[order]).find(prints)
    by_text = np.bincount(np.unique(prints, return_inverse=True)[1], shares)
    rows, own = order[places[places >= 0]], shares[places >= 0]
    return Subpile(
        rows=len(prints),
        texts=len(by_text),
        weight=total,
        squares=shares @ shares,
        text_squares=float(by_text @ by_text),
        checked=np.array([np.bincount(rows, own**power, len(wanted)) for power in range(3)]),
        by_weights=means(sums[0] / total),
        by_squares=means(sums[1] / (weights @ weights)),
    )
