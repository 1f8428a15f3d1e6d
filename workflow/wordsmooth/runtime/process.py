"""This process: a quick start for a command or a stage, and what it has used."""

import gc
import signal
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

STARTED_VARIABLE = "WORDSMOOTH_STARTED"  # when the run of the workflow began, for its jobs


def import_quickly(name: str) -> ModuleType:
    """Import a module with the garbage collector off, which saves a fifth of the time."""
    gc.disable()
    module = import_module(name)
    gc.freeze()
    gc.set_threshold(100_000)  # or a tenth of the work would go on looking for cycles
    gc.enable()
    return module


def peak_megabytes(children: bool = False) -> float:
    """The most memory used by this process or, with `children`, by any that ended under it."""
    import resource  # the commands need none, and Windows has none

    peak = resource.getrusage(
        resource.RUSAGE_CHILDREN if children else resource.RUSAGE_SELF
    ).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def on_ending(handler: Any) -> None:
    """Handle each signal that asks this process to end, unless it is ignored, as under nohup."""
    for ending in (s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP")):
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, handler)
