"""Put a column of dates or numbers in order, without guessing between day and month."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.values.dates import parse_date

# Only in this form can the day and the month change places. Nobody writes year, day, month.
_DAY_AND_MONTH = re.compile(r"(?<![\d./:-])(\d{1,2})[./-](\d{1,2})[./-]\d{2}")


def time_ranks(values: Sequence[str], places: Sequence[str]) -> np.ndarray:
    """Each value's rank from 1. `places` say where each came from, for messages."""
    column = pd.Series(values)
    for quick in (
        pd.to_numeric(column, errors="coerce"),
        pd.to_datetime(column, format="ISO8601", errors="coerce", utc=True),
    ):
        if quick.notna().all():
            return quick.rank(method="dense").to_numpy(int)

    def refusal(row: int, problem: str) -> InputError:
        return InputError(
            f"{places[row]}: “{values[row]}” in the --time column {problem}. Write dates as "
            "2024-12-31."
        )

    swappable = {v: found for v in dict.fromkeys(values) if (found := _DAY_AND_MONTH.search(v))}
    day_first = [value for value, found in swappable.items() if int(found[1]) > 12]
    month_first = [value for value, found in swappable.items() if int(found[2]) > 12]
    if day_first and month_first:
        raise refusal(values.index(day_first[0]), f"has the day first, unlike “{month_first[0]}”")
    orders = [bool(day_first)] if day_first or month_first or not swappable else [False, True]
    ranks = []
    for order in orders:
        moments = {value: parse_date(value, order and value in swappable) for value in set(values)}
        seconds = column.map({v: moment.timestamp() for v, moment in moments.items() if moment})
        if seconds.isna().any():
            raise refusal(int(seconds.isna().argmax()), "is not a number or a date")
        ranks.append(seconds.rank(method="dense").to_numpy(int))
    if (differ := np.flatnonzero(ranks[0] != ranks[-1])).size:
        raise refusal(
            differ[0], "could have the day or the month first, and the order depends on it"
        )
    return ranks[0]
