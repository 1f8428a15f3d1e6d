"""Put a column of dates or numbers in order, without guessing between day and month."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from wordsmooth.errors import InputError


def time_ranks(values: Sequence[str], places: Sequence[str]) -> np.ndarray:
    """Each value's rank from 1. `places` say where each came from, for messages."""
    column = pd.Series(values)
    readings = [pd.to_numeric(column, errors="coerce")]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it warns when the value allows only the other order
        guessed = [guess_datetime_format(values[0], dayfirst=first) for first in (False, True)]
    # Nobody writes year, day, month.
    forms = ["ISO8601", *(form for form in guessed if form and not form.startswith("%Y"))]
    readings += [pd.to_datetime(column, format=f, errors="coerce", utc=True) for f in forms]
    ranks = [r.rank(method="dense").to_numpy(int) for r in readings if r.notna().all()]
    if not ranks:
        row = int(min(readings, key=lambda reading: reading.isna().sum()).isna().argmax())
        raise InputError(
            f"{places[row]}: “{values[row]}” in the --time column is not a number or a date like "
            "the others. Write dates as 2024-12-31."
        )
    if (differ := np.flatnonzero(np.ptp(ranks, axis=0))).size:
        raise InputError(
            f"{places[differ[0]]}: “{values[differ[0]]}” in the --time column could have the day "
            "or the month first, and the order depends on it. Write dates as 2024-12-31."
        )
    return ranks[0]
