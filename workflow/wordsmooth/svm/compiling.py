"""Compile a function with Numba, and keep the result where that is possible."""

from collections.abc import Callable
from typing import Any

from numba import njit


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """It runs without the GIL. In a read-only install with no home, each process compiles it."""
    try:
        return njit(cache=True, nogil=True)(function)
    except RuntimeError:  # there is no folder to cache it in
        return njit(nogil=True)(function)
