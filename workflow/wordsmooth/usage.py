"""What this process has used."""

import resource
import sys


def peak_megabytes(whose: int = resource.RUSAGE_SELF) -> float:
    """With `RUSAGE_CHILDREN`, that of the largest process that has ended under this one."""
    peak = resource.getrusage(whose).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
