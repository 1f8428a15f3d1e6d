"""The classifier on whole texts, with the background as unlabelled text."""

import numpy as np

from wordsmooth.classifier.training.examples import checked_examples
from wordsmooth.classifier.training.train import TrainingSettings, train
from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.studies.curves.protocol import Prepared, Sources


def prepare(sources: Sources) -> Prepared:
    assert sources.learned
    texts = read_parquet(sources.learned)["text"].take(sources.tokens["id"])
    evaluated, truth = texts.filter(sources.evaluated), sources.folds.truth
    unlabelled = texts.filter(~sources.evaluated).to_pylist()
    settings = TrainingSettings(encoder=None, seed=sources.seed, jobs=sources.jobs)

    def learn(rows: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, bool]:
        examples = checked_examples(evaluated.take(rows).to_pylist(), truth[rows], unlabelled)
        model = train(examples, settings).model
        return model.predict(evaluated.take(test).to_pylist()).guesses(), True

    return Prepared(learn, truth)
