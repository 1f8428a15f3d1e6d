"""Progress bars. They show only if a caller asks, as a command on a terminal does."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import Any, TypeVar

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
    return _bar(items, title, total) if SHOW_PROGRESS.get() else items


@contextmanager
def counting(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function by which any thread tells of work done.

    Once the block has ended, as by Ctrl-C, it raises, so that those threads end too.
    """
    ended = Event()

    def advance(done: int) -> None:
        if ended.is_set():
            raise CancelledError
        bar.update(done)

    with _bar(None, title, total, disable=not SHOW_PROGRESS.get(), smoothing=0) as bar:
        try:
            yield advance
        finally:
            ended.set()


def _bar(items: Iterable[Item] | None, title: str, total: int | None, **options: Any) -> Any:
    from tqdm import tqdm

    shown = (
        "{desc}: {percentage:3.0f}% |{bar}| {remaining} left"
        if total
        else "{desc}: {n:,} {elapsed}"
    )
    return tqdm(items, title, total, leave=False, delay=_DELAY, bar_format=shown, **options)
