from pathlib import Path

import pandas as pd

from wordsmooth.benchmark.measure import Measurement
from wordsmooth.benchmark.tables import ablation_table, gain_table, mean_table, score_table
from wordsmooth.records import read_json, read_record
from wordsmooth.reporting.tables import write_table


def run(
    runs: list[Path],
    unseen: list[Path],
    with_unlabelled: list[str],
    seed: int,
    scores: Path,
    means: Path,
    gains: Path,
    ablation: Path,
    unseen_class: Path,
) -> None:
    """Write the benchmark's tables. A file's folder is named for its set."""
    found = {(path.parent.name, path.stem): read_record(Measurement, path) for path in runs}
    scored = score_table(found)
    write_table(
        scored,
        scores,
        "Each model on each test set, on one core. precision and coverage are those reached when "
        "asked for a precision of 0.95; coverage_in_hindsight is the most that truly reaches it. "
        "model_MB leaves out the pretrained encoder.",
    )
    write_table(
        mean_table(scored, with_unlabelled),
        means,
        "Means over the sets; geometric means for the speeds. No peer uses unlabelled texts.",
    )
    write_table(
        gain_table(found, seed),
        gains,
        "Gains over word_char_svm, with 95% intervals from a paired bootstrap.",
    )
    write_table(
        ablation_table(found),
        ablation,
        "Accuracy points lost without a view, on the training sets' own folds, and the seconds "
        "that the view took in those folds over all sets.",
    )
    write_table(
        pd.DataFrame(
            [{"set": path.parent.name, **row} for path in unseen for row in read_json(path)],
            columns=["set", "precision", "known_labelled", "unseen_labelled"],
        ),
        unseen_class,
        "With one class left out of training: the share of test texts that get a label, among the "
        "known classes and in the unseen one.",
    )
