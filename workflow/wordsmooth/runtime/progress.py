"""Progress bars. They show only on a terminal, and only once a command has asked for them."""

import sys
from collections.abc import Iterable
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

SHOW_PROGRESS = ContextVar("SHOW_PROGRESS", default=False)
_DELAY = 1.0  # seconds, so that quick work shows none


def with_progress(items: Iterable[Item], title: str, total: int | None = None) -> Iterable[Item]:
    if not (title and SHOW_PROGRESS.get() and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    shown = (
        "{desc}: {percentage:3.0f}% |{bar}| {remaining} left"
        if total
        else "{desc}: {n:,} {elapsed}"
    )
    return tqdm(items, title, total, leave=False, delay=_DELAY, bar_format=shown)
