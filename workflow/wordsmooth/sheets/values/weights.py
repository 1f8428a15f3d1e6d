"""Read a column of survey weights."""

import re
from typing import Any

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.sheet import Origin, as_text
from wordsmooth.text.phrases import short

LARGEST_WEIGHT = 1e15
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


class Weights:
    """Reads weights, with a comma as a decimal point. `finish` refuses if 1,250 is in doubt."""

    def __init__(self, origin: Origin) -> None:
        self._origin, self._doubtful, self._decimal = origin, "", False

    def of(self, number: int, cell: Any) -> float:
        text = as_text(cell).strip()
        if _THOUSANDS.fullmatch(text):
            self._doubtful = self._doubtful or f"{self._origin.where(number)}: the weight “{text}”"
        elif "," in text:
            self._decimal = True
        try:
            if 0 <= (weight := float(text.replace(",", "."))) < LARGEST_WEIGHT:
                return weight
        except ValueError:
            pass
        found = f"the weight “{short(text)}” is not a number" if text else "there is no weight"
        raise InputError(
            f"{self._origin.where(number)}: {found}. Give each answer one from 0 up, such as 1.25."
        )

    def finish(self) -> None:
        if self._doubtful and not self._decimal:
            raise InputError(
                f"{self._doubtful} could have a decimal comma or a thousands comma. Write weights "
                "with a decimal point, and nothing between the thousands."
            )
