from pathlib import Path

from wordsmooth.reporting.tables import over_seeds, write_table
from wordsmooth.studies.smoothing import tables
from wordsmooth.studies.smoothing.run import read_runs
from wordsmooth.studies.smoothing.variants import LEAKY_NOTE


def run(
    scores: list[Path],
    folds: list[Path],
    seeds: list[int],
    summary: Path,
    by_seed: Path,
    f_scores: Path,
    grid: Path,
    theta: Path,
) -> None:
    """Write the summary, the paper's Table 4 and the θ plot's data."""
    runs, notes = read_runs(scores, folds, seeds), f"{over_seeds(seeds)} {LEAKY_NOTE}"
    write_table(
        tables.summary_table(runs),
        summary,
        "Each variant with θ and l chosen inside the training folds, and at its best on the test "
        "folds. gain is over none, with its 95% interval. on_edge names each chosen setting that "
        "is at an end of the grid. distributional uses the background's labels; the learning "
        f"curves set it beside an SVM that trains on those too. {notes}",
    )
    write_table(tables.seed_table(runs), by_seed, f"Macro-F for each seed. {LEAKY_NOTE}")
    write_table(
        tables.f_score_table(runs),
        f_scores,
        f"F per category (the paper's Table 4), with Holm-adjusted p-values against none. {notes}",
    )
    every = tables.grid_table(runs)
    write_table(every, grid, f"Macro-F on the test folds at every θ and l. {notes}")
    write_table(
        tables.best_over_l(every),
        theta,
        f"Macro-F at each θ, with the best l on the test folds. {notes}",
    )
