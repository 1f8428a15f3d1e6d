"""Cross-validate the views, mix them, and judge the mix on rows that it was not fitted to."""

import time
from dataclasses import dataclass, replace
from itertools import pairwise, product

import numpy as np

from wordsmooth.classifier.ensemble import SHARES, Ensemble, centred
from wordsmooth.classifier.mixing import HeldOut, Mix, cross_fitted, fit_mix
from wordsmooth.stats.splits import Split
from wordsmooth.threads import in_threads

_MIX_PARTS = 3


@dataclass(frozen=True)
class Validation:
    """The held-out `rows` and their scores, which were divided by `spreads`, one per view.

    `seconds` is the processor time that each view took.
    """

    names: list[str]
    rows: np.ndarray
    held: HeldOut
    spreads: np.ndarray
    seconds: np.ndarray

    @property
    def _shares(self) -> np.ndarray:
        return np.array([SHARES[name] for name in self.names])

    def mix(self, seed: int) -> Mix:
        """The mix for the views' raw scores."""
        mix = fit_mix(self.held, np.arange(len(self.rows)), self._shares, seed)
        return replace(mix, weights=mix.weights / self.spreads)

    def probabilities(self, copies: np.ndarray, seed: int) -> np.ndarray:
        """Shape (rows, classes). Neither a row's views nor its mix have seen its label."""
        return cross_fitted(self.held, copies[self.rows] % _MIX_PARTS, self._shares, seed)


def cross_validate(ensemble: Ensemble, splits: list[Split], jobs: int) -> Validation:
    classes = ensemble.views.classes
    rows = np.concatenate([np.zeros(0, int), *(test for _, test in splits)])
    scores = np.zeros((len(ensemble.names), len(rows), classes), np.float32)
    taught = np.zeros((len(rows), classes), bool)
    bounds = np.cumsum([0, *(len(test) for _, test in splits)])
    places = [slice(*ends) for ends in pairwise(bounds)]
    for (train, _), place in zip(splits, places, strict=True):
        taught[place] = np.bincount(ensemble.truth[train], minlength=classes) > 0

    def validate(task: tuple[tuple[Split, slice], list[str]]) -> np.ndarray:
        ((train, test), place), half = task
        seconds, started = np.zeros(len(scores)), time.thread_time()
        for name, weights in ensemble.fit(half, train):
            view = ensemble.names.index(name)
            scores[view, place] = centred(ensemble.scores(name, test, weights))
            seconds[view] = time.thread_time() - started - seconds.sum()
            del weights
        return seconds

    tasks = product(zip(splits, places, strict=True), ensemble.halves)
    seconds = sum(in_threads(validate, tasks, ensemble.workers(jobs)), np.zeros(len(scores)))
    spreads = np.array([view.std() if view.size else 0 for view in scores], np.float32)
    # Held-out texts that share nothing with the rest score all alike, which says nothing of scale.
    spreads = np.maximum(spreads, 0.02)
    scores /= spreads[:, None, None]
    held = HeldOut(scores, taught, ensemble.truth[rows])
    return Validation(ensemble.names, rows, held, spreads, seconds)
