"""Cross-validate one variant at one θ and l."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import NamedTuple

import numpy as np

from wordsmooth.smoothing.counts import WordCounts
from wordsmooth.smoothing.replacement import Member, replacement_table
from wordsmooth.stats.folds import Folds
from wordsmooth.stats.metrics import macro_f
from wordsmooth.stats.splits import Learner, Split, predict_splits, training_rows
from wordsmooth.studies.smoothing.outcome import Outcome
from wordsmooth.svm.learner import SvmSettings, svm_predictions


@dataclass(frozen=True)
class Smoothing:
    """The clusters of each group at one setting, and the group that each category belongs to."""

    theta: float = np.nan
    l: float = np.nan
    clusters: Mapping[str, Sequence[Member]] = field(default_factory=dict)
    group_of: Mapping[str, str] = field(default_factory=dict)

    def table_of(self, category: str) -> dict[str, str]:
        return replacement_table([self.clusters.get(self.group_of.get(category, ""), [])])


class Attempt(NamedTuple):
    """The predictions for each split, and the share of the tokens that were replaced."""

    predictions: list[np.ndarray]
    replaced: float
    unconverged_fits: int


@dataclass(frozen=True)
class Task:
    """What a variant's method is given. `data` and `folds` cover the evaluation part.

    Only a variant that chooses among settings needs to `validate`.
    """

    data: WordCounts
    folds: Folds
    smoothing: Smoothing
    svm: SvmSettings
    validate: bool = True

    @cached_property
    def splits(self) -> list[Split]:
        """A split per test fold, then for each a split that validates on the next fold."""
        held = [self.folds.fold == number for number in range(self.folds.count)]
        following = held[1:] + held[:1]
        outer = [(~test, test) for test in held]
        inner = [(~test & ~check, check) for test, check in zip(held, following, strict=True)]
        return [
            (training_rows(train, self.svm.max_training_texts, self.svm.seed), np.flatnonzero(test))
            for train, test in outer + inner * self.validate
        ]

    def attempt(self, learner: Learner) -> Attempt:
        """Run `learner` on every split."""
        predictions, unconverged = predict_splits(learner, self.folds.truth, self.splits)
        return Attempt(predictions, 0.0, unconverged)

    def svm_on(self, columns: np.ndarray) -> Attempt:
        """Run the SVM on the counts, with each stored count moved to its entry in `columns`."""
        features, truth = self.data.moved_to(columns), self.folds.truth
        predictions, unconverged = svm_predictions(features, truth, self.splits, self.svm)
        return Attempt(predictions, self.data.share_moved(columns), unconverged)


def cross_validate(variant: str, method: str, task: Task) -> Outcome:
    """Predict each fold from the others, and a validation fold from the remaining ones."""
    attempt: Attempt = import_module(f"{__package__}.methods.{method}").predict(task)
    truth, count = task.folds.truth, task.folds.count
    answered = [
        (rows, guess) for (_, rows), guess in zip(task.splits, attempt.predictions, strict=True)
    ]
    predicted = np.empty_like(truth)
    for rows, guess in answered[:count]:
        predicted[rows] = guess
    return Outcome(
        variant=variant,
        theta=task.smoothing.theta,
        l=task.smoothing.l,
        predicted=predicted,
        validation=np.array([macro_f(truth[rows], guess) for rows, guess in answered[count:]]),
        replaced=attempt.replaced,
        unconverged_fits=attempt.unconverged_fits,
    )
