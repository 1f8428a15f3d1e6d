"""Groups of rows, by their values in some columns: their names, and their order."""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.spelling import label_key
from wordsmooth.sheets.sheet import as_text
from wordsmooth.sheets.values.dates import is_date
from wordsmooth.sheets.values.times import time_ranks

Group = tuple[str, ...]

BLANK, TOTAL = "(blank)", "(total)"
_MOST_GROUPS = 1000
_TIME = re.compile(
    r"(?<![a-z])(wave|round|period|time|date|day|week|month|quarter|year|[qwh](?=\s?\d))s?(?![a-z])",
    re.IGNORECASE,
)
_PART_OF_A_YEAR = re.compile(r"(?<![a-z])([qh]|quarter|week)\s?\d|\d[qh]", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_BEFORE_AND_AFTER = {"before": 0, "pre": 0, "baseline": 0, "after": 1, "post": 1}


class GroupNames:
    """Values that differ only as labels may are one group, under the first spelling."""

    def __init__(self, columns: int) -> None:
        self._firsts: list[dict[str, str]] = [{} for _ in range(columns)]
        self._named = cache(self._name)

    def of(self, cells: Iterable[Any]) -> Group:
        return self._named(tuple(map(_as_value, cells)))

    def _name(self, values: Group) -> Group:
        return tuple(
            firsts.setdefault(label_key(value), " ".join(value.split()) or BLANK)
            for firsts, value in zip(self._firsts, values, strict=True)
        )


def _as_value(cell: Any) -> str:
    text = as_text(cell)
    return text.removesuffix(" 00:00:00") if isinstance(cell, datetime.datetime) else text


def check_group_count(count: int, most: int = _MOST_GROUPS) -> None:
    if count > (most := min(most, _MOST_GROUPS)):
        raise InputError(
            f"--by makes over {most:,} groups, which is the limit. Choose a coarser column, such "
            "as the month."
        )


def in_order(values: Iterable[str]) -> list[str]:
    """As numbers or as dates if all are, or else as words with numbers. A blank comes last.

    >>> in_order(["Wave 10", BLANK, "wave 2"]), in_order(["Q1 2025", "Q4 2024"])
    (['wave 2', 'Wave 10', '(blank)'], ['Q4 2024', 'Q1 2025'])
    """
    distinct = set(values)
    filled = sorted(distinct - {BLANK}, key=_natural)
    with suppress(InputError):
        rank = dict(zip(filled, time_ranks(filled, filled), strict=True))
        filled.sort(key=rank.__getitem__)
    return filled + [BLANK] * (BLANK in distinct)


def _natural(value: str) -> tuple[Any, ...]:
    parts = re.split(r"(\d{1,18})", value.casefold())
    words = [int(part) if place % 2 else part for place, part in enumerate(parts)]
    return _YEAR.findall(value), _BEFORE_AND_AFTER.get(value.casefold(), 2), words, value


def order_is_in_doubt(name: str, values: Sequence[str]) -> bool:
    """Whether these distinct values, in a file's order, are waves whose names leave theirs open.

    >>> [order_is_in_doubt("wave", v) for v in (["Nov-25", "Jan-26"], ["Wave 2", "Wave 1"])]
    [True, False]
    >>> order_is_in_doubt("month", ["2025.9", "2025.10"])
    True
    """
    filled = [value for value in values if value != BLANK]
    phases = [value.casefold() in _BEFORE_AND_AFTER for value in filled]
    timely = _TIME.search(name) or all(_TIME.search(v) or _YEAR.search(v) for v in filled)
    if all(phases) or not (timely or any(phases) or are_waves(name, filled)):
        return False
    wordings = {re.sub(r"[\d\W]+", "", value.casefold()) for value in filled}
    if len(wordings) > 1 and not all(map(is_date, filled)):
        return True  # such as the seasons
    if all(re.fullmatch(r"\d+\.\d+", value) for value in filled):  # is 2025.10 after 2025.9?
        return in_order(filled) != sorted(filled, key=_natural)
    if all(map(_YEAR.search, filled)) or not all(map(_recurs_every_year, filled)):
        return False
    # A last number may be a short year. Or else a new year may have begun within the file.
    guess = in_order(filled)
    ends = [int(found[0]) for value in guess if (found := re.search(r"(?<!\d)\d\d$", value))]
    start = guess.index(filled[0])
    return ends != sorted(ends) or (start > 0 and filled == guess[start:] + guess[:start])


def _recurs_every_year(value: str) -> bool:
    return bool(_PART_OF_A_YEAR.search(value)) or (is_date(value) and not value.isdigit())


def ordered_groups(groups: Iterable[Group], orders: Sequence[Sequence[str]]) -> list[Group]:
    """`orders` has each column's values in order."""
    ranks = [{value: place for place, value in enumerate(order)} for order in orders]
    return sorted(groups, key=lambda group: list(map(dict.__getitem__, ranks, group)))


def are_waves(name: str, values: Sequence[str]) -> bool:
    """Whether a column tells of time. Plain numbers may be codes, so its name must say so."""

    def is_time(value: str) -> bool:
        if value.replace(".", "").isdigit():
            return bool(_TIME.search(name) or _YEAR.fullmatch(value))
        counted = _TIME.search(f"{name} {value}") and re.search(r"\d", value)
        dated = is_date(value) and not re.fullmatch(r"\d\d?\s*-\s*\d\d?", value)  # or a range
        return bool(counted) or dated or value.casefold() in _BEFORE_AND_AFTER

    filled = [value for value in values if value != BLANK]
    return len(filled) > 1 and all(map(is_time, filled))
