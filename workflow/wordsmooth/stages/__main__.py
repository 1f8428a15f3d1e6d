"""Run one stage: `python -m wordsmooth.stages NAME --PARAMETER VALUE...`.

The options are the parameters of the stage's `run`. Paths are given as they are, and
everything else as JSON.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_type_hints

from wordsmooth.errors import InputError
from wordsmooth.imports import import_quickly
from wordsmooth.usage import peak_megabytes


def _from_json(kind: Any) -> Callable[[str], Any]:
    if hasattr(kind, "__dataclass_fields__"):
        return lambda text: kind(**json.loads(text))
    return json.loads


def main(name: str, arguments: list[str]) -> int:
    started = time.perf_counter()
    run = import_quickly(f"wordsmooth.stages.{name}").run
    parser = argparse.ArgumentParser(prog=name, description=run.__doc__)
    for parameter, kind in get_type_hints(run).items():
        if kind == list[Path]:
            parser.add_argument(f"--{parameter}", type=Path, nargs="*", required=True)
        elif parameter != "return":
            parse = Path if kind is Path else _from_json(kind)
            parser.add_argument(f"--{parameter}", type=parse, required=True)
    try:
        run(**vars(parser.parse_args(arguments)))
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    # Snakemake's benchmark record samples memory, so it can miss a short peak.
    seconds = time.perf_counter() - started
    print(f"{name}: {seconds:.1f} s, peak {peak_megabytes():.0f} MB", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
