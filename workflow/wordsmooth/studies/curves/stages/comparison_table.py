from pathlib import Path

from wordsmooth.files.records import grouped, read_record
from wordsmooth.reporting.tables import write_table
from wordsmooth.studies.curves.outcome import OwnSplit
from wordsmooth.studies.curves.tables import comparison_seed_table, comparison_table, seed_note


def run(scores: list[Path], seeds: list[int], summary: Path, by_seed: Path) -> None:
    """Compare the methods on the corpus's own split. `seeds` has that of each of `scores`."""
    runs = {
        seed: {found.variant: found for found in (read_record(OwnSplit, file) for file in files)}
        for seed, files in grouped(seeds, scores).items()
    }
    write_table(
        comparison_table(runs),
        summary,
        "Each method trained on the background and tested on the evaluation part. gain is in "
        "macro-F over none, with its 95% interval. All train on the background's labels, "
        f"and features_use_labels says whose features do too. {seed_note(seeds)}",
    )
    write_table(comparison_seed_table(runs), by_seed, "The comparison, for each seed.")
