from pathlib import Path

import pandas as pd

from wordsmooth.benchmark.checked_cutoffs import PRECISION
from wordsmooth.benchmark.measure import FEW_LABELS, FEW_SAMPLES, Measurement
from wordsmooth.benchmark.tables import (
    ablation_table,
    few_label_table,
    gain_table,
    mean_table,
    promise_table,
    score_table,
)
from wordsmooth.files.records import read_json, read_record
from wordsmooth.reporting.tables import write_table


def run(
    runs: list[Path],
    trials: list[Path],
    share_trials: list[Path],
    with_unlabelled: list[str],
    seed: int,
    scores: Path,
    means: Path,
    gains: Path,
    ablation: Path,
    promises: Path,
    few_labels: Path,
    shares: Path,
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
        few_label_table(found),
        few_labels,
        f"Means over {FEW_SAMPLES} samples of {FEW_LABELS} training texts, and no unlabelled ones.",
    )
    tried = [{"set": path.parent.name, **row} for path in trials for row in read_json(path)]
    write_table(
        promise_table(pd.DataFrame(tried), PRECISION),
        promises,
        f"The classifier's expected and true accuracy, and what it reached when asked for a "
        f"precision of {PRECISION}. A miss is a run that fell over 2 points short.",
    )
    write_table(
        pd.DataFrame({"set": path.parent.name, **read_json(path)} for path in share_trials),
        shares,
        "The error of shares, counted and with checked rows, and how often the 95% intervals hold "
        "the truth, on a pile and on a weighted survey. All are means over the classes.",
    )
