from pathlib import Path

import numpy as np

from wordsmooth.classifier.training.examples import checked_examples
from wordsmooth.classifier.training.train import TrainingSettings, train
from wordsmooth.corpora.parquet import read_parquet, read_part
from wordsmooth.corpora.table import BACKGROUND, EVALUATION
from wordsmooth.records import read_record, write_record
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.learning_curves import learning_curve


def run(
    corpus: Path, tokens: Path, folds: Path, sizes: list[int], seed: int, jobs: int, out: Path
) -> None:
    """Score the classifier on the SVMs' samples, with the background as unlabelled text."""
    split = read_record(Folds, folds)
    evaluated = read_part(corpus, EVALUATION)["text"]
    unlabelled = read_parquet(corpus)["text"].take(read_part(tokens, BACKGROUND)["id"]).to_pylist()

    def learn(rows: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, bool]:
        examples = checked_examples(evaluated.take(rows).to_pylist(), split.truth[rows], unlabelled)
        model = train(examples, TrainingSettings(None, seed, jobs)).model
        return model.predict(evaluated.take(test).to_pylist()).guesses(), True

    write_record(learning_curve("classifier", learn, split.truth, split, sizes, seed), out)
