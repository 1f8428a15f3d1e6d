from pathlib import Path

from wordsmooth.files.records import grouped, read_record
from wordsmooth.reporting.tables import write_table
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.curves.outcome import Curve
from wordsmooth.studies.curves.tables import Run, curve_seed_table, curve_table, seed_note


def run(
    scores: list[Path], folds: list[Path], seeds: list[int], curves: Path, by_seed: Path
) -> None:
    """Gather the learning curves. `seeds` has that of each file of `scores`."""
    runs = []
    for (seed, files), split in zip(grouped(seeds, scores).items(), folds, strict=True):
        found = (read_record(Curve, file) for file in files)
        runs.append(Run(seed, {curve.variant: curve for curve in found}, read_record(Folds, split)))
    write_table(
        curve_table(runs),
        curves,
        "Macro-F by the number of labelled texts, with the gain over none. paper and "
        "distributional also use the background's labels, so their fair rival is "
        "background_labels, a plain SVM trained on those labels too. unseen is the share of the "
        f"baseline's test tokens that no training text has. {seed_note(seeds)}",
    )
    write_table(curve_seed_table(runs), by_seed, "The learning curves, for each seed.")
