"""Cross-validate the views, mix them, and judge the mix on rows that it was not fitted to."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from wordsmooth.classifier.ensemble import SHARES, Ensemble, centred
from wordsmooth.classifier.mixing import HeldOut, Mix, cross_fitted, fit_mix
from wordsmooth.classifier.splits import Split

_MIX_PARTS = 3
# A fold holds one view's weights at a time. Fewer run at once if together they would pass this.
_WEIGHT_CELLS_AT_ONCE = 600_000_000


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
    classes, design = ensemble.views.classes, ensemble.views.design
    rows = np.concatenate([np.zeros(0, int), *(test for _, test in splits)])
    scores = np.zeros((len(ensemble.names), len(rows), classes), np.float32)
    taught = np.zeros((len(rows), classes), bool)
    starts = np.cumsum([0, *(len(test) for _, test in splits)])

    def validate(split: Split, start: int) -> np.ndarray:
        clock = [time.thread_time()]
        train, test = split
        place = slice(start, start + len(test))
        taught[place] = np.bincount(ensemble.truth[train], minlength=classes) > 0
        for name, weights in ensemble.fit(train):
            view = ensemble.names.index(name)
            scores[view, place] = centred(ensemble.scores(name, test, weights))
            clock.append(time.thread_time())
            del weights
        return np.diff(clock)

    cells = (design.term_count + design.parts.shape[1]) * classes
    pool = ThreadPoolExecutor(max(1, min(jobs, _WEIGHT_CELLS_AT_ONCE // cells)))
    try:
        seconds = sum(pool.map(validate, splits, starts), np.zeros(len(scores)))
    finally:
        pool.shutdown(cancel_futures=True)  # so that Ctrl-C does not wait for every fold
    spreads = np.array([view.std() if view.size else 0 for view in scores], np.float32)
    # Held-out texts that share nothing with the rest score all alike, which says nothing of scale.
    spreads = np.maximum(spreads, 0.02)
    scores /= spreads[:, None, None]
    held = HeldOut(scores, taught, ensemble.truth[rows])
    return Validation(ensemble.names, rows, held, spreads, seconds)
