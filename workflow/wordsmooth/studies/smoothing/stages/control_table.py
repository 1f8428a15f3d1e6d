from pathlib import Path

from wordsmooth.reporting.tables import over_seeds, write_table
from wordsmooth.studies.smoothing.run import read_runs
from wordsmooth.studies.smoothing.tables import control_table


def run(
    scores: list[Path],
    folds: list[Path],
    seeds: list[int],
    controls: list[str],
    theta: float,
    l: float,
    out: Path,
) -> None:
    """Compare the controls with no smoothing and with the paper's."""
    write_table(
        control_table(read_runs(scores, folds, seeds), controls),
        out,
        f"Macro-F of each control at θ = {theta} and l = {l}. gain is over none and over_paper "
        f"over paper at that setting, with 95% intervals. {over_seeds(seeds)}",
    )
