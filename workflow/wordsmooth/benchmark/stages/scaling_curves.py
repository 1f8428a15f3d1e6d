from pathlib import Path

import pandas as pd

from wordsmooth.files.records import read_json
from wordsmooth.reporting.tables import write_table


def run(runs: list[Path], out: Path) -> None:
    """Tabulate the costs of the runs."""
    costs = pd.DataFrame(read_json(folder / "costs.json") for folder in runs)
    write_table(
        costs,
        out,
        "Each command alone on the machine: seconds by the clock, and the peak memory of its "
        "largest process. tfidf_svm is the peer of train; it fits once and does not validate.",
    )
