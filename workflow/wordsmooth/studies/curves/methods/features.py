"""An SVM on the counts beside dense features that were learned from the background."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wordsmooth.arrays.matrices import side_by_side, unit_rows
from wordsmooth.files.records import read_record
from wordsmooth.stats.metrics import macro_f
from wordsmooth.stats.splits import training_rows
from wordsmooth.studies.curves.protocol import Background
from wordsmooth.studies.curves.topic_choice import Topics, chosen_topic_sets
from wordsmooth.studies.trial import Attempt, Trial
from wordsmooth.vectors.term_weights import aligned_vectors, fit_term_weights
from wordsmooth.vectors.word_vectors import WordVectors

_MOST_TO_VALIDATE = 20_000  # texts


def vectors(trial: Trial[Background]) -> Attempt:
    """The words' vectors, summed by their tf-idf weights."""
    counts, words = trial.data.counts, trial.data.words
    weights = fit_term_weights(counts[trial.learned.parts.background], words, "tfidf", stop=())
    table = aligned_vectors(read_record(WordVectors, trial.learned.files[0]), words)
    return _beside_counts(trial, weights.apply(counts).astype("float32") @ table)


def one_topic_set(trial: Trial[Background]) -> Attempt:
    """Each text's shares of hidden topics, from the model that validates best."""
    sets = _topic_sets(trial)
    rows = np.random.default_rng(trial.svm.seed).permutation(
        training_rows(~trial.learned.parts.evaluated, _MOST_TO_VALIDATE, trial.svm.seed)
    )
    held, train = np.split(rows, [len(rows) // 4])
    validation = replace(trial, splits=[(train, held)])

    def score(shares: np.ndarray) -> float:
        return macro_f(trial.truth[held], _beside_counts(validation, shares).predictions[0])

    return _beside_counts(trial, max(sets, key=score))


def two_topic_sets(trial: Trial[Background]) -> Attempt:
    """Its shares in two models that separate the classes and differ from one another."""
    sets, rows = _topic_sets(trial), trial.learned.parts.background
    chosen = chosen_topic_sets([shares[rows] for shares in sets], trial.truth[rows])
    return _beside_counts(trial, np.hstack([sets[index] for index in chosen]))


def _topic_sets(trial: Trial[Background]) -> Sequence[np.ndarray]:
    return [read_record(Topics, file).shares.astype(np.float32) for file in trial.learned.files]


def _beside_counts(trial: Trial[Background], dense: np.ndarray) -> Attempt:
    """Both blocks of a text are equally long, for every method alike."""
    counts = trial.data.counts
    lengths = np.sqrt(counts.power(2).sum(axis=1))[:, None]
    return trial.svm_on(side_by_side(counts, (unit_rows(dense) * lengths).astype(np.float32)))
