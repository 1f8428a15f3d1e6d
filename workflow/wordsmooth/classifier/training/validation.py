"""Cross-validate the views, mix them, and judge the mix on rows that it was not fitted to."""

import time
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from wordsmooth.classifier.training.ensemble import Ensemble
from wordsmooth.classifier.training.held_out import HeldOut, spread
from wordsmooth.classifier.training.mixing import Mix, cross_fitted, fit_mix, mixed_loss
from wordsmooth.classifier.training.repeats import Repeats
from wordsmooth.classifier.views.view import View
from wordsmooth.stats.splits import Split
from wordsmooth.threads import in_threads

_MIX_PARTS = 3


@dataclass(frozen=True)
class Validation:
    """The held-out `rows` and their scores, which were divided by `spreads`, one per view.

    `seconds` is the processor time that each view took. Each of the `parts` is judged by a mix
    that was fitted to the others.
    """

    names: list[str]
    shares: np.ndarray
    rows: np.ndarray
    parts: np.ndarray
    held: HeldOut
    spreads: np.ndarray
    seconds: np.ndarray

    def mix(self, seed: int) -> Mix:
        """The mix for the views' raw scores."""
        mix = fit_mix(self.held, np.arange(len(self.rows)), self.shares, seed)
        return replace(mix, weights=mix.weights / self.spreads)

    def probabilities(self, seed: int) -> np.ndarray:
        """Shape (rows, classes). Neither a row's views nor its mix have seen its label."""
        return cross_fitted(self.held, self.parts, self.shares, seed)

    def loss(self, seed: int) -> float:
        return mixed_loss(self.held, self.shares, seed)

    def take(self, places: np.ndarray) -> "Validation":
        """Only the held-out rows at these places."""
        rows, parts = self.rows[places], self.parts[places]
        return replace(self, rows=rows, parts=parts, held=self.held.take(places))

    def without(self, view: int) -> "Validation":
        """The same as if the view at this index had never been fitted."""
        kept = np.delete(np.arange(len(self.names)), view)
        return Validation(
            names=[self.names[index] for index in kept],
            shares=self.shares[kept],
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
    scores = np.zeros((len(ensemble.views), bounds[-1], ensemble.material.classes), np.float32)

    def fit_and_score(task: tuple[int, list[View]]) -> np.ndarray:
        number, team = task
        train, test = splits[number]
        seconds, started = np.zeros(len(scores)), time.thread_time()
        for view, weights in ensemble.fit(team, train):
            index = ensemble.views.index(view)
            found = ensemble.material.targets.anchored(view.scores(test, weights))
            scores[index, bounds[number] : bounds[number + 1]] = found
            seconds[index] = time.thread_time() - started - seconds.sum()
            del weights
        return seconds

    tasks = product(range(len(splits)), ensemble.teams)
    times = in_threads(fit_and_score, tasks, ensemble.workers(jobs), "Validating")
    return scores, sum(times, np.zeros(len(scores)))


def standardised(scores: np.ndarray, several: bool) -> np.ndarray:
    """Bring each view's scores to unit spread, in place, and return their former spreads."""
    spreads = np.array([spread(view, several) for view in scores], np.float32)
    # Held-out texts that share nothing with the rest score all alike, which says nothing of scale.
    spreads = np.maximum(spreads, 0.02)
    scores /= spreads[:, None, None]
    return spreads


def validate_views(
    ensemble: Ensemble, splits: list[Split], repeats: Repeats, importance: np.ndarray, jobs: int
) -> Validation:
    classes, truth = ensemble.material.classes, ensemble.truth
    several = ensemble.material.targets.several
    rows = np.concatenate([np.zeros(0, int), *(test for _, test in splits)])
    had = np.array([truth[train].sum(axis=0) > 0 for train, _ in splits], bool)
    taught = np.repeat(had.reshape(-1, classes), [len(test) for _, test in splits], axis=0)
    scores, seconds = held_out_scores(ensemble, splits, jobs)
    return Validation(
        names=[view.name for view in ensemble.views],
        shares=np.array([view.share for view in ensemble.views]),
        rows=rows,
        parts=repeats.groups[rows] % _MIX_PARTS,
        spreads=standardised(scores, several),
        held=HeldOut(
            scores, taught, truth[rows], repeats.validation_weights[rows], importance[rows], several
        ),
        seconds=seconds,
    )
