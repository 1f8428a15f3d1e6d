from pathlib import Path

from wordsmooth.files.records import grouped
from wordsmooth.reporting.tables import over_seeds, write_table
from wordsmooth.studies.smoothing.run import read_runs
from wordsmooth.studies.smoothing.tables import sensitivity_table
from wordsmooth.studies.smoothing.variants import LEAKY_NOTE


def run(
    scores: list[Path],
    overrides: list[str],
    folds: list[Path],
    seeds: list[int],
    theta: float,
    l: float,
    out: Path,
) -> None:
    """Compare the named overrides. `overrides` says which one each file of `scores` is for."""
    files = grouped(overrides, scores)
    write_table(
        sensitivity_table({name: read_runs(found, folds, seeds) for name, found in files.items()}),
        out,
        f"Macro-F at θ = {theta} and l = {l} under each override in the config. replaced, gain "
        "and p_value compare paper with none. per_category sets each class against the rest, so "
        f"its gain is over a baseline that does too. {over_seeds(seeds)} {LEAKY_NOTE}",
    )
