from pathlib import Path

from wordsmooth.files.records import read_record, write_record
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.curves.protocol import (
    MethodSettings,
    corpus_trial,
    learning_curve,
    nested_samples,
)


def run(
    tokens: Path,
    parts: Path,
    folds: Path,
    learned: list[Path],
    settings: MethodSettings,
    sizes: list[int],
    max_texts: int,
    threads: int,
    out: Path,
) -> None:
    """Score one method at each size."""
    trial, split = (
        corpus_trial(tokens, parts, learned, settings, threads),
        read_record(Folds, folds),
    )
    samples = nested_samples(split, sizes, max_texts, settings.svm.seed)
    write_record(learning_curve(trial, settings, split, samples), out)
