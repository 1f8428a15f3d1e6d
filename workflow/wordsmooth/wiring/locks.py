"""Keep two runs out of one folder, and say how to recover from a killed one."""

import fcntl
import os
import sys
from pathlib import Path

# `wordsmooth study` puts its own form of the command here.
UNLOCK_VARIABLE = "WORDSMOOTH_UNLOCK"


def explain_lock() -> None:
    """Snakemake's own message does not give the command."""
    if any(Path(".snakemake/locks").glob("*")) and "--unlock" not in sys.argv:
        command = os.environ.get(UNLOCK_VARIABLE, "snakemake --unlock")
        print(
            f"Another run is using this folder, or was killed. If none is going, run:\n  {command}",
            file=sys.stderr,
        )


def claim_folder() -> None:
    """Hold the folder until this process ends.

    Snakemake locks only the files that it knows of at the start, and a checkpoint adds more.
    """
    try:
        fcntl.lockf(
            os.open(".snakemake/run.lock", os.O_CREAT | os.O_WRONLY, 0o666),
            fcntl.LOCK_EX | fcntl.LOCK_NB,
        )
    except (BlockingIOError, PermissionError):
        sys.exit("Another run is using this folder. Wait for it to end.")
