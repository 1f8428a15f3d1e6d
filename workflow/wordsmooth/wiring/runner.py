"""Run one stage: `python -m wordsmooth.wiring.runner STAGE ARGUMENTS`.

STAGE is a module of the package. ARGUMENTS is a JSON object for the parameters of its `run`, whose
annotations say which are paths and which are dataclasses. With neither, it is the server that gives
other runners a warm start.
"""

import json
import os
import sys
import time
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, get_args, get_type_hints

from wordsmooth.runtime.errors import InputError
from wordsmooth.runtime.process import import_quickly, peak_megabytes
from wordsmooth.wiring.warm_start import run_warm, serve


def _converted(value: Any, kind: Any) -> Any:
    """A `Path` given several files gets the first: a table's twins are written beside it."""
    if kind in (Path, Path | None, list[Path]):
        files = [Path(file) for file in ([value] if isinstance(value, str) else value)]
        return files if kind == list[Path] else next(iter(files), None)
    for option in (kind, *get_args(kind)):
        if isinstance(option, type) and is_dataclass(option) and value is not None:
            return option(**_arguments(value, option))
    return value


def _arguments(given: dict[str, Any], of: Any) -> dict[str, Any]:
    kinds = get_type_hints(of)
    return {name: _converted(value, kinds[name]) for name, value in given.items()}


def run_stage(stage: str, arguments: str) -> int:
    started = time.perf_counter()
    run = import_quickly(f"wordsmooth.{stage}").run
    given = json.loads(arguments)
    if "threads" not in get_type_hints(run):
        del given["threads"]
    try:
        run(**_arguments(given, run))
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    # Snakemake's benchmark record has neither a short peak nor the memory of a warm start.
    seconds = time.perf_counter() - started
    print(f"{stage}: {seconds:.1f} s, peak {peak_megabytes():.0f} MB", file=sys.stderr)
    return 0


def main(stage: str | None = None, arguments: str = "") -> int:
    if stage is None:
        serve(run_stage)
        return 0
    # A benchmark's stage measures its own start and memory, so only a study's starts warm.
    status = run_warm(stage, arguments) if stage.startswith("studies.") else None
    return run_stage(stage, arguments) if status is None else status


if __name__ == "__main__":
    status = main(*sys.argv[1:])
    sys.stdout.flush()
    os._exit(status)  # a short job would spend a tenth of its time unloading its libraries
