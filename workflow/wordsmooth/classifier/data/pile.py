"""A pile of weighted texts in groups, cut down to as many as its shares need."""

import heapq
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.values.groups import Group, check_group_count
from wordsmooth.text.copies import copy_ids, copy_key, is_no_answer

_MOST_SHARES = 100_000


@dataclass(frozen=True)
class Part:
    """A group of a pile, or all of it: so many `rows`, of this total `weight`.

    Its distinct `texts` are places in the pile's list. Their `weights` add up to 1, and `squares`
    has the sum of each one's rows' squared weights. `unread` is the variance that reading only a
    sample adds to a mean, for rows of variance 1. `checked` has shape (3, checked texts): the
    number of their rows, and their weights and squares.
    """

    rows: int
    weight: float
    texts: np.ndarray
    weights: np.ndarray
    squares: np.ndarray
    unread: float
    checked: np.ndarray


@dataclass(frozen=True)
class Pile:
    """The model reads its distinct `texts`, which are those of `read` rows.

    Left out are its `empty` rows, the `unanswered` that hold only a filler, and any groups that are
    `weightless`.
    """

    texts: list[str]
    groups: dict[Group, Part]
    whole: Part
    read: int
    empty: int
    unanswered: int
    weightless: list[Group]


@dataclass
class _Tally:
    """A group's rows so far. `drawn` are those whose random keys are under `bar`."""

    rows: int = 0
    weight: float = 0.0
    squares: float = 0.0
    bar: float = 1.0
    drawn: list[tuple[float, str, float]] = field(default_factory=list)
    checked: list[tuple[int, float]] = field(default_factory=list)

    def thin(self, most: int) -> None:
        if len(self.drawn) > most:
            self.drawn = heapq.nsmallest(most, self.drawn)
            self.bar = self.drawn[-1][0]


def sampled_pile(
    rows: Iterable[tuple[Group, str, float]], classes: int, checked: Sequence[str] = ()
) -> Pile:
    """From each row's group, text and weight. A very large pile keeps a sample of each group.

    The `checked` texts must be distinct.
    """
    rng = random.Random(1)  # not the seed that draws rows to check
    most = min(defaults.MOST_TEXTS_TO_COUNT, defaults.MOST_SCORES_TO_COUNT // classes)
    tallies: dict[Group, _Tally] = defaultdict(_Tally)
    wanted = {copy_key(text): row for row, text in enumerate(checked)}
    empty = unanswered = held = 0

    def thin() -> int:
        for tally in tallies.values():
            tally.thin(most // len(tallies))
        return sum(len(tally.drawn) for tally in tallies.values())

    for group, text, weight in rows:
        if is_no_answer(text):
            empty, unanswered = empty + (not text.strip()), unanswered + bool(text.strip())
            continue
        if not (tally := tallies[group]).rows:
            check_group_count(len(tallies), _MOST_SHARES // classes)
        tally.rows += 1
        tally.weight += weight
        tally.squares += weight * weight
        if wanted and (row := wanted.get(copy_key(text))) is not None:
            tally.checked.append((row, weight))
        if weight and (key := rng.random()) < tally.bar:
            tally.drawn.append((key, text, weight))
            held = thin() if held >= 2 * most else held + 1
    if held > most:
        thin()
    if not (kept := {group: tally for group, tally in tallies.items() if tally.weight}):
        raise InputError(
            "Every text has the weight 0." if tallies else "There are no texts to count."
        )

    texts = [text for tally in kept.values() for _, text, _ in tally.drawn]
    ids = copy_ids(texts)
    ends = np.cumsum([len(tally.drawn) for tally in kept.values()])[:-1]
    groups = {
        group: _part(tally, own, len(checked))
        for (group, tally), own in zip(kept.items(), np.split(ids, ends), strict=True)
    }
    distinct = [texts[row] for row in np.unique(ids, return_index=True)[1]]
    weightless = [group for group in tallies if group not in kept]
    whole = _whole(list(groups.values()), len(distinct))
    return Pile(distinct, groups, whole, len(texts), empty, unanswered, weightless)


def _part(tally: _Tally, ids: np.ndarray, checked: int) -> Part:
    weights = np.array([weight for *_, weight in tally.drawn])
    weights, squares = weights / weights.sum(), tally.squares / tally.weight**2
    texts, places = np.unique(ids, return_inverse=True)
    rows, found = np.reshape(tally.checked, (-1, 2)).T
    return Part(
        rows=tally.rows,
        weight=tally.weight,
        texts=texts,
        weights=np.bincount(places, weights),
        squares=np.bincount(places, weights**2) * squares / (weights @ weights),
        unread=max(weights @ weights - squares, 0) * (tally.bar < 1),
        checked=np.array(
            [np.bincount(rows.astype(int), (found / tally.weight) ** n, checked) for n in range(3)]
        ),
    )


def _whole(parts: list[Part], texts: int) -> Part:
    weight = sum(part.weight for part in parts)
    weights, squares, checked = np.zeros(texts), np.zeros(texts), np.zeros(parts[0].checked.shape)
    unread = 0.0
    for part in parts:
        share = part.weight / weight
        weights[part.texts] += share * part.weights
        squares[part.texts] += share**2 * part.squares
        checked += share ** np.arange(3)[:, None] * part.checked
        unread += share**2 * part.unread
    rows = sum(part.rows for part in parts)
    return Part(rows, weight, np.arange(texts), weights, squares, unread, checked)
