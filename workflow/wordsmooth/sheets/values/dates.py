"""One date, as dateutil reads it."""

import re
from datetime import UTC, datetime

from dateutil import parser

_LONGEST = 80  # characters
_MISSING_PARTS = datetime(2000, 1, 1)


def parse_date(text: str, day_first: bool = False) -> datetime | None:
    """The moment that a text names, or None. Without a numbered zone, it counts as UTC."""
    if len(text) > _LONGEST:
        return None
    # dateutil reads GMT+1 as POSIX does, an hour behind, and everyone else means an hour ahead.
    text = re.sub(r"(GMT|UTC)(?=[+-])", "", text)
    try:
        moment = parser.parse(
            text, default=_MISSING_PARTS, dayfirst=day_first, tzinfos=lambda _, offset: offset or 0
        )
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, ArithmeticError):
        return None


def is_date(text: str) -> bool:
    return parse_date(text) is not None
