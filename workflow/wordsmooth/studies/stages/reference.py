import shutil
from pathlib import Path

from wordsmooth.atomic import atomic


def run(files: list[Path], out: Path) -> None:
    """Make the folder `out` a copy of the final tables and PNG figures, all from its parent."""
    with atomic(out) as scratch:
        for file in files:
            if file.suffix in (".csv", ".md", ".png"):
                copy = scratch / file.relative_to(out.parent)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
        if out.exists():
            out.rename(scratch.with_name("replaced"))
