"""Work side by side: in threads, or in processes if it holds Python's lock."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import chain, cycle, islice
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from wordsmooth.runtime.process import on_ending
from wordsmooth.runtime.progress import with_progress

Item = TypeVar("Item")
Result = TypeVar("Result")
_TASKS_ALONE = 2  # so few tasks are done sooner than processes would start


def in_threads(
    work: Callable[[Item], Result], tasks: Iterable[Item], workers: int, title: str
) -> list[Result]:
    """The results, in the order of the tasks. Long work shows its progress under `title`."""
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
    work: Callable[[Item], Result], tasks: Iterable[Item], workers: int
) -> Iterator[Result]:
    """The results, in the order of the tasks. Only a few tasks are in memory at a time."""
    tasks = iter(tasks)
    first = list(islice(tasks, _TASKS_ALONE + 1 if workers > 1 else 0))
    alone, tasks = len(first) <= _TASKS_ALONE, chain(first, tasks)
    if alone:
        yield from map(work, tasks)
        return
    team: list[tuple[multiprocessing.Process, Connection]] = []
    try:
        team.extend(_start_worker(work) for _ in range(workers))
        # Each worker has one task at a time, so that neither end of a pipe waits for the other.
        busy: deque[Connection] = deque()
        for task, (_, pipe) in zip(tasks, cycle(team)):
            done = [_receive(busy.popleft())] if len(busy) == workers else []
            with _alive():
                pipe.send(task)
            busy.append(pipe)
            yield from done
        yield from map(_receive, busy)
    finally:
        for process, _ in team:
            process.kill()
        for process, pipe in team:
            process.join()
            pipe.close()


@contextmanager
def _alive() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        raise BrokenExecutor from error


def _receive(pipe: Connection) -> Any:
    with _alive():
        result, error = pipe.recv()
    if error:
        raise error
    return result


def _start_worker(work: Callable[[Any], Any]) -> tuple[multiprocessing.Process, Connection]:
    """Start a process with a pipe of its own, so that its death shows even within a result.

    `ProcessPoolExecutor` shares one pipe, and then waits for ever.
    """
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_serve, args=(work, theirs), daemon=True)
    process.start()
    theirs.close()
    return process, ours


def _serve(work: Callable[[Any], Any], pipe: Connection) -> None:
    # The parent cleans up, and a worker that outlived it would wait for ever.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    on_ending(signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            task = pipe.recv()
            try:
                outcome: tuple[Any, Exception | None] = work(task), None
            except Exception as error:
                outcome = None, error
            pipe.send(outcome)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
