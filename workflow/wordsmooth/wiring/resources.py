"""The memory and time that a job asks a cluster for."""

from collections.abc import Callable
from typing import Any

_BASE_MEGABYTES, _BASE_MINUTES = 1000, 10


def needs(megabytes: float = 10, minutes: float = 0.05) -> dict[str, Callable[..., int]]:
    """A rule's resources, from what each MB of input adds to them. Each retry doubles both.

    The rules' figures are about twice what the built-in corpora take.
    """

    def growing(base: int, rate: float) -> Callable[..., int]:
        def amount(wildcards: Any, input: Any, attempt: int) -> int:
            return round(base + rate * input.size_mb) * 2 ** (attempt - 1)

        return amount

    return {
        "mem_mb": growing(_BASE_MEGABYTES, megabytes),
        "runtime": growing(_BASE_MINUTES, minutes),
    }
