from pathlib import Path

from wordsmooth.files.records import read_record, read_records
from wordsmooth.reporting.tables import write_table
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.smoothing.explanations.underfit import AtEachCost
from wordsmooth.studies.smoothing.explanations.underfit_table import finding, underfit_table


def run(
    scores: list[Path], folds: Path, costs: list[float], l: float, most: int, seed: int, out: Path
) -> None:
    """Compare each θ's clusters with no smoothing, at each cost."""
    runs = [found for path in scores for found in read_records(AtEachCost, path)]
    table = underfit_table(runs, costs, read_record(Folds, folds))
    write_table(
        table,
        out,
        f"Macro-F of LibSVM with an RBF kernel and γ = 1 / features, at l = {l}, trained on at "
        f"most {most:,} texts, from seed {seed}. {finding(table)}",
    )
