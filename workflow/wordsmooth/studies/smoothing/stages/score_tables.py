from pathlib import Path

from wordsmooth.records import read_record
from wordsmooth.reporting.tables import write_table
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.smoothing.outcome import Outcome
from wordsmooth.studies.smoothing.tables import (
    best_over_l,
    f_score_table,
    grid_table,
    summary_table,
)
from wordsmooth.studies.smoothing.variants import LEAKY_NOTE


def run(
    scores: list[Path], folds: Path, summary: Path, f_scores: Path, grid: Path, theta: Path
) -> None:
    """Write the summary, the paper's Table 4 and the θ plot's data."""
    outcomes = [read_record(Outcome, path) for path in scores]
    split = read_record(Folds, folds)
    write_table(
        summary_table(outcomes, split),
        summary,
        "Each variant with θ and l chosen inside the training folds, and at its best on the test "
        f"folds. gain is over none, with its 95% interval. {LEAKY_NOTE}",
    )
    write_table(
        f_score_table(outcomes, split),
        f_scores,
        "F per category (the paper's Table 4), with Holm-adjusted p-values against none. "
        + LEAKY_NOTE,
    )
    every = grid_table(outcomes, split)
    write_table(every, grid, f"Macro-F on the test folds at every θ and l. {LEAKY_NOTE}")
    write_table(
        best_over_l(every),
        theta,
        f"Macro-F at each θ, with the best l on the test folds. {LEAKY_NOTE}",
    )
