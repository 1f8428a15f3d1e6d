from pathlib import Path

from wordsmooth.records import read_record
from wordsmooth.reporting.tables import LEAKY_NOTE, write_table
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.outcome import Outcome
from wordsmooth.studies.smoothing_scores import (
    best_over_l,
    f_score_table,
    grid_table,
    summary_table,
)


def run(scores: list[Path], folds: Path, out: Path) -> None:
    """Write the summary, the paper's Table 4 and the θ plot's data into the folder `out`."""
    outcomes = [read_record(Outcome, path) for path in scores]
    split = read_record(Folds, folds)
    write_table(
        summary_table(outcomes, split),
        out / "summary.csv",
        "Each variant with θ and l chosen inside the training folds, and at its best on the test "
        f"folds. gain is over none, with its 95% interval. {LEAKY_NOTE}",
    )
    write_table(
        f_score_table(outcomes, split),
        out / "f_scores.csv",
        "F per category (the paper's Table 4), with Holm-adjusted p-values against none. "
        + LEAKY_NOTE,
    )
    grid = grid_table(outcomes, split)
    write_table(grid, out / "grid.csv", f"Macro-F on the test folds at every θ and l. {LEAKY_NOTE}")
    write_table(
        best_over_l(grid),
        out / "theta.csv",
        f"Macro-F at each θ, with the best l on the test folds. {LEAKY_NOTE}",
    )
