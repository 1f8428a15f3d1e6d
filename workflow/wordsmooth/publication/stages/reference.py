import json
import shutil
from pathlib import Path

from wordsmooth.files.atomic import atomic
from wordsmooth.files.records import read_json

_LARGEST_PAGE = 1_000_000  # bytes; the copy is kept in git


def run(files: list[Path], out: Path) -> None:
    """Make the folder `out` a copy of the results in its parent, in one format for each use.

    Its manifest lists only what is kept.
    """
    with atomic(out) as scratch:
        for file in files:
            small_page = file.suffix == ".html" and file.stat().st_size <= _LARGEST_PAGE
            whole_run = file.parent == out.parent and file.suffix in (".pdf", ".json")
            if file.suffix in (".csv", ".md", ".png") or small_page or whole_run:
                copy = scratch / file.relative_to(out.parent)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
        manifest = read_json(scratch / "manifest.json")
        kept = {
            name: found for name, found in manifest["outputs"].items() if (scratch / name).exists()
        }
        (scratch / "manifest.json").write_text(
            json.dumps(manifest | {"outputs": kept}, indent=1) + "\n"
        )
        if out.exists():
            out.rename(scratch.with_name("replaced"))
