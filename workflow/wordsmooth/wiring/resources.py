"""The memory, time and threads that a job asks a cluster for."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

_BASE_MEGABYTES, _BASE_MINUTES = 1000, 3


def _megabytes(files: Iterable[str]) -> float:
    """In a dry run a file may not exist yet. Snakemake asks again when the job is ready."""
    return sum(path.stat().st_size for path in map(Path, files) if path.exists()) / 2**20


def needs(megabytes: float = 10, minutes: float = 0.05) -> dict[str, Callable[..., int]]:
    """A rule's resources, from what each MB of input adds to them. Each retry doubles both.

    The studies' figures are at least twice what we have measured, on up to 573,800 titles.
    """

    def growing(base: int, rate: float) -> Callable[..., int]:
        def amount(wildcards: Any, input: Any, attempt: int) -> int:
            return round(base + rate * _megabytes(input)) * 2 ** (attempt - 1)

        return amount

    return {
        "mem_mb": growing(_BASE_MEGABYTES, megabytes),
        "runtime": growing(_BASE_MINUTES, minutes),
    }


def threads_for(megabytes_each: float, where: Callable[[Any], bool]) -> Callable[..., int]:
    """A thread per so many MB of input, doubled on each retry, up to the cores allowed.

    It is only for the jobs `where` the result cannot depend on it. word2vec's and BLAS's do.
    """

    def count(wildcards: Any, input: Any, attempt: int) -> int:
        if not where(wildcards):
            return 1
        return (1 + int(_megabytes(input) // megabytes_each)) * 2 ** (attempt - 1)

    return count
