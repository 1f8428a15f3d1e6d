"""This process: a quick start for a command or a stage, and what it has used."""

import gc
import signal
import sys
from importlib import import_module
from types import ModuleType
from typing import Any

STARTED_VARIABLE = "WORDSMOOTH_STARTED"  # when the run of the workflow began, for its jobs


def import_quickly(name: str) -> ModuleType:
    """Keeping the collector off the imported objects saves a fifth of the time."""
    gc.disable()
    module = import_module(name)
    gc.freeze()
    gc.set_threshold(100_000)  # or a tenth of the work would go on looking for cycles
    gc.enable()
    return module


class _NoPandas:
    def find_spec(self, name: str, *_: Any) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def keep_pandas_from_arrow() -> None:
    """pyarrow looks for pandas once, on its first array, and importing that would slow a start."""
    sys.meta_path.insert(0, hidden := _NoPandas())
    import_quickly("pyarrow").array([])
    sys.meta_path.remove(hidden)


def peak_megabytes(children: bool = False) -> float:
    """With `children`, that of the largest process that has ended under this one."""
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
