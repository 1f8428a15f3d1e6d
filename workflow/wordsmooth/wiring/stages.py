"""From a stage's name to a rule's params, so that the command and the checksum always agree."""

import json
import shlex
import sys
from collections.abc import Callable, Iterable
from typing import Any

from wordsmooth.wiring.code import RUNNER, code_of

# A function of a job's wildcards.
Options = Callable[[Any], dict[str, Any]]


def stage(
    name: str | Callable[[Any], str],
    options: Options = lambda _: {},
    also: Callable[[Any], Iterable[str]] = lambda _: (),
    track_code: bool = True,
) -> dict[str, Callable[..., str]]:
    """The params of a rule that calls `run` in the module `name`.

    `run` gets the rule's named inputs and outputs, and `options`, its own slice of the config.
    The job reruns when those options change, or the code that the stage imports, or the modules
    and templates that it `also` loads by name.
    """

    def module(wildcards: Any) -> str:
        return name(wildcards) if callable(name) else name

    # Snakemake does not track a param that takes `input`, so moving the folder reruns nothing.
    def command(wildcards: Any, input: Any, output: Any, threads: int) -> str:
        files = dict(input.items()) | dict(output.items())
        arguments = json.dumps(options(wildcards) | files | {"threads": threads})
        # -P keeps the working folder off the import path, so a user's random.py is never run.
        python = [sys.executable, "-P", "-m", f"wordsmooth.{RUNNER}"]
        return shlex.join([*python, module(wildcards), arguments])

    return {
        "code": lambda wildcards: (
            code_of(module(wildcards), *also(wildcards)) if track_code else ""
        ),
        "options": lambda wildcards: json.dumps(options(wildcards)),
        "command": command,
    }
