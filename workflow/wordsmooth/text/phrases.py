"""Names and numbers as they stand in a message."""

import math
from collections.abc import Sequence


def short(text: str, width: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else f"{text[: width - 1]}…"


def short_names(names: Sequence[str], width: int = 40) -> list[str]:
    """Shorten distinct names so that they still differ.

    >>> short_names(["http://a.example/topics/heat", "http://a.example/topics/light", "misc"], 12)
    ['…topics/heat', '…opics/light', 'misc']
    """
    tidy = [" ".join(name.split()) for name in names]

    def by_end(name: str, width: int) -> str:
        return name if len(name) <= width else f"…{name[1 - width :]}"

    while True:
        for shorten in (short, by_end):
            shown = [shorten(name, width) for name in tidy]
            if len(set(shown)) == len(set(tidy)):
                return shown
        width += width // 2


def some(names: Sequence[str], most: int = 5) -> str:
    shown = ", ".join(f"“{name}”" for name in short_names(names[:most]))
    return shown + f" and {len(names) - most:,} more" * (len(names) > most)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def percent_range(low: float, high: float, decimals: int = 0) -> str:
    """An interval of shares, rounded outwards so that it never looks like a certainty; or none.

    >>> percent_range(0.9964, 1)
    '99% to 100%'
    """
    if math.isnan(low):
        return ""
    scale = 100 * 10**decimals
    low, high = math.floor(low * scale) / scale, min(math.ceil(high * scale) / scale, 1)
    return f"{low:.{decimals}%} to {high:.{decimals}%}"
