from pathlib import Path

import pandas as pd

from wordsmooth.atomic import atomic
from wordsmooth.benchmark.public_sets import public_set


def run(files: list[Path], name: str, out: Path) -> None:
    """Write one public set as a folder of CSV files."""
    with atomic(out) as folder:
        folder.mkdir()
        for part, rows in public_set(name, files).items():
            table = pd.DataFrame(rows, columns=["text", "label"])
            table.to_csv(folder / f"{part}.csv", index=False)
