"""The ways to apply replacement tables to texts, and their cross-validation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from wordsmooth.smoothing.replacement import Member, replacement_table
from wordsmooth.stats.folds import Folds
from wordsmooth.stats.metrics import macro_f
from wordsmooth.stats.splits import Split, predict_splits, training_rows
from wordsmooth.studies.outcome import Outcome
from wordsmooth.svm.learner import SvmSettings, fit_quietly, make_svm, svm_learner


@dataclass(frozen=True)
class Evaluation:
    """The evaluation part. `counts` has shape (texts, words); `words` covers both parts."""

    counts: sparse.csr_array
    words: list[str]
    folds: Folds

    @cached_property
    def _column_of(self) -> dict[str, int]:
        return {word: column for column, word in enumerate(self.words)}

    def columns_through(self, table: Mapping[str, str]) -> np.ndarray:
        """For each stored count, the column of the word that replaces its own."""
        target = np.arange(len(self.words), dtype=np.int32)
        target[[self._column_of[w] for w in table]] = [self._column_of[w] for w in table.values()]
        return target[self.counts.indices]

    def moved_to(self, columns: np.ndarray) -> sparse.csr_array:
        """The counts, with each stored one moved to its entry in `columns`."""
        counts = self.counts
        moved = sparse.csr_array((counts.data, columns, counts.indptr), counts.shape, copy=True)
        moved.sum_duplicates()
        return moved

    def share_moved(self, columns: np.ndarray) -> float:
        return float(np.average(columns != self.counts.indices, weights=self.counts.data))


@dataclass(frozen=True)
class Smoothing:
    """The clusters of each group at one setting, and the group that each category belongs to."""

    theta: float
    l: float
    clusters: Mapping[str, Sequence[Member]]
    group_of: Mapping[str, str]

    def table_of(self, category: str) -> dict[str, str]:
        return replacement_table([self.clusters.get(self.group_of[category], [])])


def cross_validate(
    variant: str, data: Evaluation, smoothing: Smoothing, svm: SvmSettings
) -> Outcome:
    """Predict each fold from the others, and a validation fold from the remaining ones."""
    folds = data.folds
    splits = _splits(folds, svm)
    if variant == "per_category":
        predictions, replaced, unconverged = _a_table_per_svm(data, smoothing, splits, svm)
    else:
        if variant == "leaky":
            columns = _columns_by_true_category(data, smoothing)
        else:
            columns = data.columns_through(replacement_table(smoothing.clusters.values()))
        replaced = data.share_moved(columns)
        learner = svm_learner(data.moved_to(columns), folds.truth, svm)
        predictions, unconverged = predict_splits(learner, folds.truth, splits)
    predicted = np.empty_like(folds.truth)
    for (_, rows), prediction in zip(splits[: folds.count], predictions, strict=False):
        predicted[rows] = prediction
    inner = list(zip(splits, predictions, strict=True))[folds.count :]
    validation = np.array([macro_f(folds.truth[rows], guess) for (_, rows), guess in inner])
    return Outcome(
        variant, smoothing.theta, smoothing.l, predicted, validation, replaced, unconverged
    )


def _splits(folds: Folds, svm: SvmSettings) -> list[Split]:
    """A split per test fold, then for each a split that validates on the next fold without it."""
    held = [folds.fold == number for number in range(folds.count)]
    following = held[1:] + held[:1]
    outer = [(~test, test) for test in held]
    inner = [(~test & ~check, check) for test, check in zip(held, following, strict=True)]
    most = svm.max_training_texts
    return [
        (training_rows(train, most, svm.seed), np.flatnonzero(test))
        for train, test in outer + inner
    ]


def _columns_by_true_category(data: Evaluation, smoothing: Smoothing) -> np.ndarray:
    """Smooth each text with the table of its own category, which gives the answer away."""
    owner = np.repeat(data.folds.truth, np.diff(data.counts.indptr))
    columns = data.counts.indices.copy()
    for code, category in enumerate(data.folds.categories):
        columns[owner == code] = data.columns_through(smoothing.table_of(category))[owner == code]
    return columns


def _a_table_per_svm(
    data: Evaluation, smoothing: Smoothing, splits: Sequence[Split], svm: SvmSettings
) -> tuple[list[np.ndarray], float, int]:
    """One-against-rest SVMs, each of which sees every text through its own category's table."""
    categories = data.folds.categories
    scores = [np.empty((len(test), len(categories))) for _, test in splits]
    replaced, unconverged = [], 0
    for code, category in enumerate(categories):
        columns = data.columns_through(smoothing.table_of(category))
        replaced.append(data.share_moved(columns))
        features, target = data.moved_to(columns), data.folds.truth == code
        for (train, test), split_scores in zip(splits, scores, strict=True):
            if target[train].all() or not target[train].any():
                split_scores[:, code] = np.inf if target[train].all() else -np.inf
                continue
            model = make_svm(svm, len(train))
            unconverged += not fit_quietly(model, features[train], target[train])
            split_scores[:, code] = model.decision_function(features[test])
    return [s.argmax(axis=1) for s in scores], float(np.mean(replaced)), unconverged
