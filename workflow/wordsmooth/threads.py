"""Work side by side on several cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from wordsmooth.progress import with_progress

Task = TypeVar("Task")
Result = TypeVar("Result")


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
