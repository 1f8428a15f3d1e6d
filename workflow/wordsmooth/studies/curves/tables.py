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
from wordsmooth.studies.curves.variants import BASELINE, VARIANTS

_RESAMPLES = 200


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
    """A row per method, with its gains over words alone."""
    scores = comparison_seed_table(runs).groupby("method")[["accuracy", "macro_f"]].mean()
    rows = []
    for variant in (variant for variant in VARIANTS if variant.name in scores.index):
        row = {"method": variant.name, **scores.loc[variant.name]}
        if variant.name != BASELINE:
            pairs = [(outcomes[variant.name], outcomes[BASELINE]) for outcomes in runs.values()]
            gains, variances = zip(*(_paired_gain(*pair) for pair in pairs), strict=True)
            tested = with_seeds(np.array(gains), float(np.mean(variances)))
            row |= {"gain": tested.mean, "gain_low": tested.low, "gain_high": tested.high}
            row["accuracy_gain"] = row["accuracy"] - scores.accuracy[BASELINE]
        rows.append(row | {"features_use_labels": variant.uses_labels, "note": variant.legend})
    return pd.DataFrame(rows, columns=list(rows[-1]))


def _paired_gain(ours: OwnSplit, baseline: OwnSplit) -> tuple[float, float]:
    """The gain in macro-F, and its variance under a bootstrap of the test texts."""

    def gain(rows: np.ndarray) -> float:
        truth = ours.truth[rows]
        return macro_f(truth, ours.predicted[rows]) - macro_f(truth, baseline.predicted[rows])

    rng, count = np.random.default_rng(0), len(ours.truth)
    draws = [gain(rng.integers(count, size=count)) for _ in range(_RESAMPLES)]
    return gain(np.arange(count)), float(np.var(draws, ddof=1))
