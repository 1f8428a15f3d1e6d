from pathlib import Path

from wordsmooth.files.records import per_seed, read_record
from wordsmooth.reporting.tables import over_seeds, write_table
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.curves.outcome import Curve
from wordsmooth.studies.curves.tables import Run, curve_seed_table, curve_table


def run(
    scores: list[Path], folds: list[Path], seeds: list[int], curves: Path, by_seed: Path
) -> None:
    """Gather the learning curves."""
    runs = []
    for (seed, files), split in zip(per_seed(scores, seeds).items(), folds, strict=True):
        found = (read_record(Curve, file) for file in files)
        runs.append(Run(seed, {curve.variant: curve for curve in found}, read_record(Folds, split)))
    write_table(
        curve_table(runs),
        curves,
        "Macro-F by the number of labelled texts, with the gain over none. paper also uses the "
        "background's labels; background_labels is a plain SVM trained on those labels too. "
        + over_seeds(seeds),
    )
    write_table(curve_seed_table(runs), by_seed, "The learning curves, for each seed.")
