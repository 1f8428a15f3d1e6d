"""Whose replacement table applies to a text of unknown category? The paper does not say."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from wordsmooth.smoothing.replacement import replacement_table, shuffled_table
from wordsmooth.studies.smoothing.protocol import Smoothing
from wordsmooth.studies.trial import Attempt, Trial
from wordsmooth.svm.learner import Scored, against_the_rest, best_classes


def merged(trial: Trial[Smoothing]) -> Attempt:
    """All clusters merge into one table. With no clusters, this is the plain SVM."""
    table = replacement_table(trial.learned.clusters.values())
    return trial.svm_on_moved(trial.data.columns_through(table))


def merged_at_random(trial: Trial[Smoothing]) -> Attempt:
    """Each category's clustered words, dealt at random into clusters of the same sizes."""
    table = shuffled_table(trial.learned.clusters.values(), np.random.default_rng(trial.svm.seed))
    return trial.svm_on_moved(trial.data.columns_through(table))


def per_category(trial: Trial[Smoothing]) -> Attempt:
    """One-against-rest SVMs, each of which sees every text through its own category's table."""
    data, replaced = trial.data, []

    def scored() -> Iterator[Scored]:
        for code, table in enumerate(trial.learned.tables):
            columns = data.columns_through(table)
            replaced.append(data.share_moved(columns))
            features = trial.weighted(data.moved_to(columns))
            yield from against_the_rest(features, trial.truth, trial.splits, [code], trial.svm)

    return Attempt(*best_classes(scored(), trial.splits), float(np.mean(replaced)))


def predicted_category(trial: Trial[Smoothing]) -> Attempt:
    """A training text takes its own category's table, and a test text that of a first guess."""
    guesses, attempts = trial.svm_on(trial.weighted(trial.data.counts)).predictions, []
    for (train, test), guess in zip(trial.splits, guesses, strict=True):
        categories = trial.truth.copy()
        categories[test] = guess
        attempts.append(_by_category(replace(trial, splits=[(train, test)]), categories))
    predictions, unconverged, replaced = zip(*attempts, strict=True)
    return Attempt([only for (only,) in predictions], sum(unconverged), float(np.mean(replaced)))


def true_category(trial: Trial[Smoothing]) -> Attempt:
    """Each text is smoothed by the table of its own category, which gives the answer away."""
    return _by_category(trial, trial.truth)


def _by_category(trial: Trial[Smoothing], categories: np.ndarray) -> Attempt:
    data = trial.data
    owner, columns = np.repeat(categories, np.diff(data.counts.indptr)), data.counts.indices.copy()
    for code, table in enumerate(trial.learned.tables):
        own = owner == code
        columns[own] = data.columns_through(table)[own]
    return trial.svm_on_moved(columns)
