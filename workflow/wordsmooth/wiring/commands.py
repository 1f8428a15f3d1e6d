"""Build the command lines of the rules."""

import json
import shlex
import sys

# -P keeps the working folder off the import path, so a user's random.py is never run.
STAGE = f"{shlex.quote(sys.executable)} -P -m wordsmooth.stages"


def options(**values: object) -> str:
    """A stage's settings as quoted `--name=JSON` options."""
    return shlex.join(f"--{name}={json.dumps(value)}" for name, value in values.items())
