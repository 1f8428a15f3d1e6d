from itertools import product
from pathlib import Path

import pandas as pd

from wordsmooth.files.records import read_json
from wordsmooth.reporting.tables import over_seeds, write_table
from wordsmooth.studies.word2vec.tables import sensitivity_table
from wordsmooth.studies.word2vec.variants import PAPERS_TABLE_1


def run(
    scores: list[Path],
    overrides: list[str],
    seeds: list[int],
    sensitivity: Path,
    sensitivity_comparisons: Path,
) -> None:
    """Compare the named overrides. `scores` has each one's file for each seed."""
    stored = zip(product(overrides, seeds), map(read_json, scores), strict=True)
    named = [(name, tables) for (name, _), tables in stored]
    tested, validated, comparisons = (
        pd.concat(pd.DataFrame({"override": name} | tables[kind]) for name, tables in named)
        for kind in ("tested", "validated", "comparisons")
    )
    write_table(
        sensitivity_table(tested, validated, comparisons),
        sensitivity,
        "Under each override: accuracy on Table 1's categories; the mean accuracy of the paper's "
        "three vector techniques on held-out training posts, with its standard error; and combined "
        f"against tfidf on the distinct pairs across topics. {over_seeds(seeds)}",
    )
    write_table(
        comparisons[comparisons.technique.isin(PAPERS_TABLE_1)].drop(columns="set"),
        sensitivity_comparisons,
        "Two of the paper's techniques on each set, by override.",
    )
