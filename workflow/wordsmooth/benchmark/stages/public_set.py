from pathlib import Path

import pandas as pd

from wordsmooth.benchmark.public_sets import public_set
from wordsmooth.benchmark.public_sources import SEVERAL_LABEL_SOURCES
from wordsmooth.files.atomic import atomic


def run(files: list[Path], name: str, out: Path) -> None:
    """Write one public set as a folder of CSV files."""
    labels = "labels" if name in SEVERAL_LABEL_SOURCES else "label"
    with atomic(out) as folder:
        folder.mkdir()
        for part, rows in public_set(name, files).items():
            table = pd.DataFrame(rows, columns=["text", labels])
            table.to_csv(folder / f"{part}.csv", index=False)
