"""Cross-validate the views, mix them, and judge the mix on rows that it was not fitted to."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import one_hot, presence
from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.copies import Copies
from wordsmooth.classifier.model.nearness import Nearness, closeness, nearness
from wordsmooth.classifier.tasks.task import HeldOut, Task
from wordsmooth.classifier.training.ensemble import Ensemble
from wordsmooth.classifier.training.mixing import Mix, Mixer
from wordsmooth.classifier.views.view import View
from wordsmooth.runtime.parallel import in_threads
from wordsmooth.stats.splits import Split


@dataclass(frozen=True)
class Validation:
    """The held-out `rows` and their scores, which were divided by `spreads`, one per view.

    `seconds` is the processor time that each view took. Each of the `parts` is judged by a mix
    that was fitted to the others.
    """

    names: list[str]
    mixer: Mixer
    rows: np.ndarray
    parts: np.ndarray
    held: HeldOut
    spreads: np.ndarray
    seconds: np.ndarray

    @cached_property
    def mix(self) -> Mix:
        """The mix for the views' raw scores."""
        mix = self.mixer.fit(self.held, np.arange(len(self.rows)))
        return replace(mix, weights=mix.weights / self.spreads)

    def probabilities(self) -> np.ndarray:
        """Shape (rows, classes). Neither a row's views nor its mix have seen its label."""
        return self.mixer.cross_fitted(self.held, self.parts)

    def take(self, places: np.ndarray) -> "Validation":
        """Only the held-out rows at these places."""
        rows, parts = self.rows[places], self.parts[places]
        return replace(self, rows=rows, parts=parts, held=self.held.take(places))

    def without(self, view: int) -> "Validation":
        """The same as if the view at this index had never been fitted."""
        kept = np.delete(np.arange(len(self.names)), view)
        return Validation(
            names=[self.names[index] for index in kept],
            mixer=replace(self.mixer, priors=self.mixer.priors[kept]),
            rows=self.rows,
            parts=self.parts,
            held=replace(self.held, scores=self.held.scores[kept]),
            spreads=self.spreads[kept],
            seconds=self.seconds[kept],
        )


def held_out_scores(
    ensemble: Ensemble, splits: list[Split], jobs: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each view's scores, of shape (views, held-out rows, classes), and its processor time."""
    bounds = np.cumsum([0, *(len(test) for _, test in splits)])
    scores = np.zeros((len(ensemble.views), bounds[-1], ensemble.features.classes), np.float32)

    def fit_and_score(task: tuple[int, list[View]]) -> np.ndarray:
        number, team = task
        train, test = splits[number]
        seconds, started = np.zeros(len(scores)), time.thread_time()
        for view, weights in ensemble.fit(team, train):
            index = ensemble.views.index(view)
            found = ensemble.features.task.anchored(view.scores(test, weights))
            scores[index, bounds[number] : bounds[number + 1]] = found
            seconds[index] = time.thread_time() - started - seconds.sum()
            del weights
        return seconds

    tasks = product(range(len(splits)), ensemble.teams)
    times = in_threads(fit_and_score, tasks, ensemble.workers(jobs), "Validating")
    return scores, sum(times, np.zeros(len(scores)))


def standardised(scores: np.ndarray, task: Task) -> np.ndarray:
    """Bring each view's scores to unit spread, in place, and return their former spreads."""
    spreads = np.array([task.spread(view) if view.size else 0 for view in scores], np.float32)
    spreads = np.maximum(spreads, defaults.LEAST_SPREAD)
    scores /= spreads[:, None, None]
    return spreads


def validate_views(
    ensemble: Ensemble, splits: list[Split], copies: Copies, importance: np.ndarray, jobs: int
) -> Validation:
    classes, truth = ensemble.features.classes, ensemble.truth
    task, priors = ensemble.features.task, np.array([v.prior_weight for v in ensemble.views])
    rows = np.concatenate([np.zeros(0, int), *(test for _, test in splits)])
    had = np.array([truth[train].sum(axis=0) > 0 for train, _ in splits], bool)
    taught = np.repeat(had.reshape(-1, classes), [len(test) for _, test in splits], axis=0)
    scores, seconds = held_out_scores(ensemble, splits, jobs)
    return Validation(
        names=[view.name for view in ensemble.views],
        mixer=Mixer(task, priors, ensemble.features.seed),
        rows=rows,
        parts=copies.groups[rows] % defaults.MIX_PARTS,
        spreads=standardised(scores, task),
        held=HeldOut(
            scores, taught, truth[rows], copies.validation_weights[rows], importance[rows]
        ),
        seconds=seconds,
    )


def without_useless_views(
    ensemble: Ensemble, validation: Validation, validate: Callable[[list[Split]], Validation]
) -> tuple[Ensemble, Validation]:
    """`validate` scores the ensemble on other splits."""
    seed, kept = ensemble.features.seed, list(ensemble.views)

    def gain(of: Validation, name: str) -> float:
        less = of.without(of.names.index(name))
        return less.mixer.loss(less.held) - of.mixer.loss(of.held)

    def helps_with_few_rows(name: str) -> bool:
        if len(validation.rows) not in defaults.ROWS_TO_TRY_AGAIN:
            return False
        rows = np.random.default_rng(seed).permutation(validation.rows)[
            : defaults.ROWS_TO_TRY_AGAIN.start
        ]
        train, test = np.split(rows, [defaults.FEW_ROWS])
        return gain(validate([(train, test)]), name) > defaults.CLEAR_GAIN * len(test)

    for view in (view for view in ensemble.views if view.optional):
        if gain(validation, view.name) < -defaults.HARM and not helps_with_few_rows(view.name):
            validation = validation.without(kept.index(view))
            kept.remove(view)
    return replace(ensemble, views=kept), validation


def learn_nearness(
    ensemble: Ensemble, splits: list[Split], truth: sparse.csr_array, *guesses: np.ndarray
) -> tuple[Nearness, np.ndarray]:
    """What a model keeps, and each held-out row's closeness in its own fold: (guesses, rows).

    Each of `guesses` has a class for each row, and the first has its best.
    """
    space, classes = ensemble.features.words, ensemble.features.classes
    words = presence(space.design.terms[: ensemble.truth.shape[0], : len(space.vocabulary.words)])

    def seen(rows: np.ndarray) -> np.ndarray:
        found = (ensemble.truth[rows].T @ words[rows]).tocoo()
        bits = np.zeros((words.shape[1] + 1, classes), bool)
        bits[found.col, found.row] = True
        return np.packbits(bits, axis=1)

    near = np.zeros((len(guesses), truth.shape[0]))
    ends = np.cumsum([len(test) for _, test in splits], dtype=int)
    for (train, test), end in zip(splits, ends, strict=True):
        held, rows = words[test].tocoo(), slice(end - len(test), end)
        weights, had = space.vocabulary.word_weights, seen(train)
        near[:, rows] = [nearness(held.row, held.col, weights, had, g[rows]) for g in guesses]
    right = (truth * one_hot(guesses[0], classes)).sum(axis=1) > 0
    usual = np.array(
        [max(np.quantile(near[0, right], defaults.UNUSUAL_SHARE) if right.any() else 0, 1e-6)]
    )
    return Nearness(seen(np.arange(words.shape[0])), usual), closeness(near, usual)
