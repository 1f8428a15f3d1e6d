from pathlib import Path

import pandas as pd

from wordsmooth.files.records import read_json
from wordsmooth.reporting.tables import write_table


def run(repeats: list[Path], out: Path) -> None:
    """Gather the repeats of the noun overlap."""
    table = pd.DataFrame(row for path in repeats for row in read_json(path))
    write_table(
        table.sort_values("kind", ascending=False, kind="stable"),
        out,
        "Distinct nouns in two random samples, and the share that both have. The paper reports "
        ".481 for whole stories and .294 for titles.",
    )
