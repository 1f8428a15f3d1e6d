"""Cross-validate the views, mix them, and judge the mix on rows that it was not fitted to."""

import time
from dataclasses import dataclass, replace
from itertools import pairwise, product

import numpy as np

from wordsmooth.classifier.training.ensemble import Ensemble
from wordsmooth.classifier.training.mixing import HeldOut, Mix, cross_fitted, fit_mix
from wordsmooth.classifier.training.repeats import Repeats
from wordsmooth.classifier.views.view import View
from wordsmooth.matrices import centred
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


def validate_views(
    ensemble: Ensemble, splits: list[Split], repeats: Repeats, importance: np.ndarray, jobs: int
) -> Validation:
    classes = ensemble.material.classes
    rows = np.concatenate([np.zeros(0, int), *(test for _, test in splits)])
    scores = np.zeros((len(ensemble.views), len(rows), classes), np.float32)
    taught = np.zeros((len(rows), classes), bool)
    bounds = np.cumsum([0, *(len(test) for _, test in splits)])
    places = [slice(*ends) for ends in pairwise(bounds)]
    for (train, _), place in zip(splits, places, strict=True):
        taught[place] = np.bincount(ensemble.truth[train], minlength=classes) > 0

    def fit_and_score(task: tuple[int, list[View]]) -> np.ndarray:
        number, team = task
        train, test = splits[number]
        seconds, started = np.zeros(len(scores)), time.thread_time()
        for view, weights in ensemble.fit(team, train):
            index = ensemble.views.index(view)
            scores[index, places[number]] = centred(view.scores(test, weights))
            seconds[index] = time.thread_time() - started - seconds.sum()
            del weights
        return seconds

    tasks = product(range(len(splits)), ensemble.teams)
    seconds = sum(in_threads(fit_and_score, tasks, ensemble.workers(jobs)), np.zeros(len(scores)))
    spreads = np.array([view.std() if view.size else 0 for view in scores], np.float32)
    # Held-out texts that share nothing with the rest score all alike, which says nothing of scale.
    spreads = np.maximum(spreads, 0.02)
    scores /= spreads[:, None, None]
    return Validation(
        names=[view.name for view in ensemble.views],
        shares=np.array([view.share for view in ensemble.views]),
        rows=rows,
        parts=repeats.groups[rows] % _MIX_PARTS,
        held=HeldOut(
            scores, taught, ensemble.truth[rows], repeats.validation_weights[rows], importance[rows]
        ),
        spreads=spreads,
        seconds=seconds,
    )
