"""The classifier on whole texts. Background texts that it does not train on serve as unlabelled."""

from functools import partial

import numpy as np

from wordsmooth.classifier.training.examples import checked_examples
from wordsmooth.classifier.training.train import TrainingSettings, train
from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.stats.splits import Predictor, predict_splits
from wordsmooth.studies.curves.protocol import Sources

# Every fit learns its words from these anew, and a curve has dozens of fits.
_MOST_UNLABELLED = 30_000


def prepare(sources: Sources) -> Predictor:
    texts, truth = read_parquet(sources.learned[0])["text"], sources.table.truth
    settings = TrainingSettings(encoder=None, seed=sources.settings.seed, jobs=sources.jobs)

    def learn(rows: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, bool]:
        spare = np.setdiff1d(sources.parts.background, rows)
        spare = np.sort(np.random.default_rng(settings.seed).permutation(spare)[:_MOST_UNLABELLED])
        labelled, unlabelled = (texts.take(some).to_pylist() for some in (rows, spare))
        model = train(checked_examples(labelled, truth[rows], unlabelled), settings).model
        return model.predict(texts.take(test).to_pylist()).guesses(), True

    return partial(predict_splits, learn, truth)
