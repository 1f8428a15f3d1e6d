"""Progress bars. They show only if a caller asks, as a command on a terminal does."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

SHOW_PROGRESS = ContextVar("SHOW_PROGRESS", default=False)
_DELAY = 1.0  # seconds, so that quick work shows none


@contextmanager
def showing_progress(show: bool) -> Iterator[None]:
    token = SHOW_PROGRESS.set(show)
    try:
        yield
    finally:
        SHOW_PROGRESS.reset(token)


def with_progress(items: Iterable[Item], title: str, total: int | None = None) -> Iterable[Item]:
    if not SHOW_PROGRESS.get():
        return items
    from tqdm import tqdm

    shown = (
        "{desc}: {percentage:3.0f}% |{bar}| {remaining} left"
        if total
        else "{desc}: {n:,} {elapsed}"
    )
    return tqdm(items, title, total, leave=False, delay=_DELAY, bar_format=shown)
