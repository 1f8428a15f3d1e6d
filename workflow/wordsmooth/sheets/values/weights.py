"""Read a column of survey weights, however their numbers are punctuated."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.sheet import Origin, as_text
from wordsmooth.text.phrases import short

LARGEST_WEIGHT = 1e15
_GROUPED = re.compile(
    r"[1-9]\d{0,2}(?P<mark>[,.'’\s])\d{3}((?P=mark)\d{3})*((?!(?P=mark))[.,]\d+)?"
)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}(?P<mark>[,.])\d{3}")


def _thousands_mark(cell: Any) -> str:
    """The mark that a typed number shows to stand between thousands, if it shows any."""
    if not isinstance(cell, str) or _EITHER_WAY.fullmatch(text := cell.strip()):
        return ""
    if grouped := _GROUPED.fullmatch(text):
        return grouped["mark"]
    return "," if "." in text else "." if "," in text else ""


class Weights:
    """A number such as 1,250 is read as the `first` cells punctuate theirs.

    If they do not show it, the mark is a decimal one. `finish` refuses if that is left in doubt.
    """

    def __init__(self, origin: Origin, first: Iterable[Any]) -> None:
        self._origin, self._doubtful = origin, dict[str, str]()
        self._shown = set(map(_thousands_mark, first)) & {",", "."}
        self._has_hundreds = False
        self._mark = next(iter(self._shown)) if len(self._shown) == 1 else ""

    def of(self, number: int, cell: Any) -> float | None:
        """None for a blank."""
        if not (text := as_text(cell).strip()):
            return None
        self._shown.add(mark := _thousands_mark(cell))
        self._has_hundreds |= text.isdigit() and len(text) > 2
        if isinstance(cell, str) and (either := _EITHER_WAY.fullmatch(text)):
            where = f"{self._origin.where(number)}: the weight “{text}”"
            self._doubtful.setdefault(either["mark"], where)
            mark = self._mark
        with suppress(ValueError):
            plain = text.replace(mark, "") if _GROUPED.fullmatch(text) else text
            if 0 <= (weight := float(plain.replace(",", "."))) < LARGEST_WEIGHT:
                return weight
        raise InputError(
            f"{self._origin.where(number)}: the weight “{short(text)}” is not a number. Give each "
            "answer one from 0 up, such as 1.25."
        )

    def finish(self) -> None:
        shown = self._shown & {",", "."}
        for mark, where in self._doubtful.items():
            fitting = [{mark} if mark == self._mark else {",", "."} - {mark}]
            if mark == "." != self._mark and not self._has_hundreds:
                fitting.append(set())  # with nothing to go by, a point is a decimal one
            if shown not in fitting:
                raise InputError(
                    f"{where} could have a decimal mark or a thousands separator. Write weights "
                    "with a decimal point, and nothing between the thousands."
                )
