"""Where the workflow's own files are."""

from pathlib import Path

from wordsmooth.wiring.code import PACKAGE


def workflow_root() -> Path:
    """The folder with the Snakefile: inside an installed package, or the top of a clone."""
    packaged = PACKAGE / "_workflow"
    return packaged if packaged.is_dir() else PACKAGE.parents[1]
