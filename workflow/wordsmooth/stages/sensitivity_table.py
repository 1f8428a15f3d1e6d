from pathlib import Path

from wordsmooth.records import read_record
from wordsmooth.reporting.tables import LEAKY_NOTE, write_table
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.outcome import Outcome
from wordsmooth.studies.smoothing_scores import sensitivity_table


def run(scores: dict[str, list[str]], folds: Path, theta: float, l: float, out: Path) -> None:
    """Compare the named overrides. `scores` lists the score files of each."""
    setups = {
        name: [read_record(Outcome, Path(file)) for file in files] for name, files in scores.items()
    }
    write_table(
        sensitivity_table(setups, read_record(Folds, folds)),
        out,
        f"Macro-F at θ = {theta} and l = {l} under each override in the config. replaced, gain "
        f"and p_value compare paper with none. {LEAKY_NOTE}",
    )
