from collections import defaultdict
from pathlib import Path

from wordsmooth.records import read_record
from wordsmooth.reporting.tables import write_table
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.smoothing.outcome import Outcome
from wordsmooth.studies.smoothing.tables import sensitivity_table
from wordsmooth.studies.smoothing.variants import LEAKY_NOTE


def run(
    scores: list[Path], overrides: list[str], folds: Path, theta: float, l: float, out: Path
) -> None:
    """Compare the named overrides. `overrides` says which one each file of `scores` is for."""
    setups = defaultdict(list)
    for name, path in zip(overrides, scores, strict=True):
        setups[name].append(read_record(Outcome, path))
    write_table(
        sensitivity_table(setups, read_record(Folds, folds)),
        out,
        f"Macro-F at θ = {theta} and l = {l} under each override in the config. replaced, gain "
        f"and p_value compare paper with none. {LEAKY_NOTE}",
    )
