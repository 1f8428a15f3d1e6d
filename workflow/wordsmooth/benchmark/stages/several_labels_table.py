from pathlib import Path

import pandas as pd

from wordsmooth.files.records import read_json
from wordsmooth.reporting.tables import write_table


def run(runs: list[Path], out: Path) -> None:
    """A file is named for its model, and its folder for its set."""
    rows = [{"set": path.parent.name, "model": path.stem, **read_json(path)} for path in runs]
    write_table(
        pd.DataFrame(rows),
        out,
        "Several labels to a text, on one core. Accuracy counts only wholly right sets.",
    )
