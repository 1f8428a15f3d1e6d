"""The tables of the learning curves and of the comparison. Scores are means over the seeds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordsmooth.reporting.tables import over_seeds
from wordsmooth.stats.folds import Folds
from wordsmooth.stats.gains import fold_f_scores, fold_gains, gain_columns
from wordsmooth.stats.metrics import macro_f
from wordsmooth.stats.significance import with_seeds
from wordsmooth.studies.curves.outcome import Curve, OwnSplit
from wordsmooth.studies.curves.variants import BASELINE, METHODS

_RESAMPLES = 200
_RIVALS = {method.name: method.rivals for method in METHODS}


class Run(NamedTuple):
    """One seed's curves, by variant."""

    seed: int
    curves: Mapping[str, Curve]
    folds: Folds

    def place(self, size: int) -> int:
        """The index of the nearest size: the largest varies by seed."""
        return int(np.argmin(np.abs(np.array(self.curves[BASELINE].sizes) - size)))

    def predicted(self, variant: str, size: int) -> np.ndarray:
        return self.curves[variant].predicted[self.place(size)]

    def gains(self, variant: str, rival: str, size: int) -> np.ndarray:
        return fold_gains(self.predicted(variant, size), self.predicted(rival, size), self.folds)


def seed_note(seeds: Sequence[int]) -> str:
    """A sentence for a caption. `seeds` has an entry for each run of a method."""
    runs = Counter(seeds)
    fewer = " The slow methods ran on fewer: by_seed.csv says which."
    return over_seeds(list(runs)) + fewer * (len(set(runs.values())) > 1)


def curve_table(every_run: Sequence[Run]) -> pd.DataFrame:
    """A row per variant and size, with the gain over `none` at the same size."""
    rows = []
    for variant, curve in every_run[0].curves.items():
        runs = [run for run in every_run if variant in run.curves]
        for size in curve.sizes:
            found = [(run.predicted(variant, size), run.folds) for run in runs]
            per_fold = [np.nanmean(fold_f_scores(ours, folds), axis=1) for ours, folds in found]
            places = [(run.curves[variant], run.place(size)) for run in runs]
            rows.append(
                {
                    "variant": variant,
                    "labelled_texts": size,
                    "macro_f": np.mean([macro_f(folds.truth, ours) for ours, folds in found]),
                    "fold_sd": np.std(per_fold, ddof=1),
                    "unconverged_fits": sum(own.unconverged_fits[at] for own, at in places),
                }
            )
            if variant == BASELINE:
                rows[-1]["unseen"] = np.mean([own.unseen[at] for own, at in places])
                continue
            rivals = {"gain": BASELINE} | {f"over_{rival}": rival for rival in _RIVALS[variant]}
            for name, rival in rivals.items():
                rows[-1] |= gain_columns((run.gains(variant, rival, size) for run in runs), name)
    return pd.DataFrame(rows)


def curve_seed_table(runs: Sequence[Run]) -> pd.DataFrame:
    rows = [
        (run.seed, variant, size, macro_f(run.folds.truth, predicted))
        for run in runs
        for variant, curve in run.curves.items()
        for size, predicted in zip(curve.sizes, curve.predicted, strict=True)
    ]
    return pd.DataFrame(rows, columns=["seed", "variant", "labelled_texts", "macro_f"])


def comparison_seed_table(runs: Mapping[int, Mapping[str, OwnSplit]]) -> pd.DataFrame:
    rows = [
        (seed, method, np.mean(o.truth == o.predicted), macro_f(o.truth, o.predicted))
        for seed, outcomes in runs.items()
        for method, o in outcomes.items()
    ]
    return pd.DataFrame(rows, columns=["seed", "method", "accuracy", "macro_f"])


def comparison_table(runs: Mapping[int, Mapping[str, OwnSplit]]) -> pd.DataFrame:
    """A row per method, with its gains over the baseline and over its rivals."""
    scores = comparison_seed_table(runs).groupby("method")[["accuracy", "macro_f"]].mean()

    def tested(method: str, rival: str, name: str) -> dict[str, float]:
        pairs = [(found[method], found[rival]) for found in runs.values() if method in found]
        gains, variances = zip(*(_paired_gain(*pair) for pair in pairs), strict=True)
        gain = with_seeds(np.array(gains), float(np.mean(variances)))
        return {name: gain.mean, f"{name}_low": gain.low, f"{name}_high": gain.high}

    methods, rows = [method for method in METHODS if method.name in scores.index], []
    for method in methods:
        row = {"method": method.name, **scores.loc[method.name]}
        if method.name != BASELINE:
            row |= tested(method.name, BASELINE, "gain")
            row["accuracy_gain"] = row["accuracy"] - scores.accuracy[BASELINE]
        for rival in (name for name in method.rivals if name in scores.index):
            row |= tested(method.name, rival, f"over_{rival}")
        rows.append(row)
    return pd.DataFrame(rows).assign(
        features_use_labels=[method.uses_labels for method in methods],
        note=[method.legend for method in methods],
    )


def _paired_gain(ours: OwnSplit, baseline: OwnSplit) -> tuple[float, float]:
    """The gain in macro-F, and its variance under a bootstrap of the test texts."""

    def gain(rows: np.ndarray) -> float:
        truth = ours.truth[rows]
        return macro_f(truth, ours.predicted[rows]) - macro_f(truth, baseline.predicted[rows])

    rng, count = np.random.default_rng(0), len(ours.truth)
    draws = [gain(rng.integers(count, size=count)) for _ in range(_RESAMPLES)]
    return gain(np.arange(count)), float(np.var(draws, ddof=1))
