from pathlib import Path

import numpy as np

from wordsmooth.classifier.examples import checked_examples
from wordsmooth.classifier.training import TrainingSettings, train
from wordsmooth.corpora.table import BACKGROUND, EVALUATION
from wordsmooth.stages.parquet import read_parquet, read_part
from wordsmooth.stages.records import read_record, write_record
from wordsmooth.studies.curve import Curve
from wordsmooth.studies.folds import Folds
from wordsmooth.studies.learning_curves import nested_samples


def run(corpus: Path, tokens: Path, folds: Path, sizes: list[int], seed: int, out: Path) -> None:
    """Score the classifier on the SVMs' samples, with the background as unlabelled text."""
    split = read_record(Folds, folds)
    evaluated = read_part(corpus, EVALUATION)["text"]
    unlabelled = read_parquet(corpus)["text"].take(read_part(tokens, BACKGROUND)["id"]).to_pylist()
    samples = nested_samples(split, sizes, seed)
    predicted = np.empty((len(samples), len(split.truth)), np.int64)
    for row, splits in zip(predicted, samples.values(), strict=True):
        for rows, test in splits:
            if np.ptp(split.truth[rows]) == 0:
                row[test] = split.truth[rows[0]]
                continue
            examples = checked_examples(
                evaluated.take(rows).to_pylist(), split.truth[rows], unlabelled
            )
            model = train(examples, TrainingSettings(None, seed, jobs=1)).model
            probabilities = model.predict(evaluated.take(test).to_pylist()).probabilities
            row[test] = np.array(model.classes)[probabilities.argmax(axis=1)]
    write_record(Curve("classifier", list(samples), predicted, [0] * len(samples)), out)
