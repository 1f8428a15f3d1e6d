"""Work side by side: in threads, or in processes if it holds Python's lock."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import islice
from typing import Any, TypeVar

from wordsmooth.runtime.progress import with_progress

Task = TypeVar("Task")
Result = TypeVar("Result")
_TASKS_ALONE = 2  # short work is done before a process would pay
_WORK: list[Callable[[Any], Any]] = []  # in a worker, what it is to do


def in_threads(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int, title: str = ""
) -> list[Result]:
    """The results, in the order of the tasks. With a `title`, long work shows its progress."""
    tasks = list(tasks)
    pool = ThreadPoolExecutor(workers)
    try:
        return list(with_progress(pool.map(work, tasks), title, len(tasks)))
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for every task


def job_count(jobs: int | None) -> int:
    """None, or scikit-learn's -1, means every core that this process may use."""
    if jobs and jobs > 0:
        return jobs
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_processes(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int
) -> Iterator[Result]:
    """The results, in the order of the tasks. Only a few tasks are in memory at a time."""
    tasks = iter(tasks)
    yield from map(work, islice(tasks, _TASKS_ALONE if workers > 1 else None))
    if workers == 1 or (third := next(tasks, None)) is None:
        return
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(work,))
    try:
        running: deque[Future[Result]] = deque([pool.submit(_do, third)])
        for task in tasks:
            running.append(pool.submit(_do, task))
            if len(running) > workers + 1:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    _WORK.append(work)
    # The parent cleans up, and a worker that outlived it would wait for ever.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(task: Any) -> Any:
    return _WORK[0](task)
