"""The tables of the learning curves and of the comparison. Scores are means over the seeds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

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

    def at(self, variant: str, size: int) -> tuple[np.ndarray, int]:
        """The predictions and unconverged fits at the nearest size: the largest varies by seed."""
        curve = self.curves[variant]
        index = int(np.argmin(np.abs(np.array(curve.sizes) - size)))
        return curve.predicted[index], curve.unconverged_fits[index]


def curve_table(runs: Sequence[Run]) -> pd.DataFrame:
    """A row per variant and size, with the gain over `none` at the same size."""
    rows = []
    for variant, curve in runs[0].curves.items():
        for size in curve.sizes:
            found = [
                (run.at(variant, size)[0], run.at(BASELINE, size)[0], run.folds) for run in runs
            ]
            per_fold = [np.nanmean(fold_f_scores(ours, folds), axis=1) for ours, _, folds in found]
            rows.append(
                {
                    "variant": variant,
                    "labelled_texts": size,
                    "macro_f": np.mean([macro_f(folds.truth, ours) for ours, _, folds in found]),
                    "fold_sd": np.std(per_fold, ddof=1),
                    "unconverged_fits": sum(run.at(variant, size)[1] for run in runs),
                }
            )
            if variant != BASELINE:
                rows[-1] |= gain_columns(fold_gains(*compared) for compared in found)
            for rival in _RIVALS[variant]:
                gains = (
                    fold_gains(r.at(variant, size)[0], r.at(rival, size)[0], r.folds) for r in runs
                )
                rows[-1] |= gain_columns(gains, f"over_{rival}")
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
        pairs = [(outcomes[method], outcomes[rival]) for outcomes in runs.values()]
        gains, variances = zip(*(_paired_gain(*pair) for pair in pairs), strict=True)
        gain = with_seeds(np.array(gains), float(np.mean(variances)))
        return {name: gain.mean, f"{name}_low": gain.low, f"{name}_high": gain.high}

    methods, rows = [method for method in METHODS if method.name in scores.index], []
    for method in methods:
        row = {"method": method.name, **scores.loc[method.name]}
        if method.name != BASELINE:
            row |= tested(method.name, BASELINE, "gain")
            row["accuracy_gain"] = row["accuracy"] - scores.accuracy[BASELINE]
        for rival in method.rivals:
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
