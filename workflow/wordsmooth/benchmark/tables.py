"""The benchmark's tables, from the measurement of each set and model."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from wordsmooth.benchmark.measure import HIGH_PRECISION, Measurement
from wordsmooth.classifier.checking.curves import precision_curve
from wordsmooth.stats.metrics import macro_f

Measurements = Mapping[tuple[str, str], Measurement]

_BASELINE = "word_char_svm"
_BINS = 15
_RESAMPLES = 1000


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The expected calibration error of the best label, over bins of equal width."""
    if np.isnan(confidence).any():
        return np.nan
    bins = np.minimum(confidence * _BINS, _BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def _best_coverage(confidence: np.ndarray, right: np.ndarray) -> float:
    """The most that any cutoff covers at the precision, so that models meet on equal terms."""
    if np.isnan(confidence).any():
        return np.nan
    curve = precision_curve(confidence, right)
    return max(curve.accepted[curve.right >= HIGH_PRECISION * curve.accepted], default=0) / len(
        right
    )


def score_table(measurements: Measurements) -> pd.DataFrame:
    """A row per set and model. `precision` and `coverage` are those reached when asked for 0.95."""
    rows = []
    for (name, model), m in measurements.items():
        right = m.predicted == m.truth
        accepted = np.zeros_like(right) if m.accepted is None else m.accepted
        rows.append(
            {
                "set": name,
                "model": model,
                "accuracy": right.mean(),
                "macro_f": macro_f(m.truth, m.predicted),
                "calibration_error": calibration_error(m.confidence, right),
                "precision": right[accepted].mean() if accepted.any() else np.nan,
                "coverage": np.nan if m.accepted is None else accepted.mean(),
                "coverage_in_hindsight": _best_coverage(m.confidence, right),
                **m.costs,
            }
        )
    return pd.DataFrame(rows)


def mean_table(scores: pd.DataFrame, with_unlabelled: list[str]) -> pd.DataFrame:
    """A row per model: mean scores, and the geometric mean of its throughput."""
    models = scores.groupby("model", sort=False)
    means = models[["accuracy", "macro_f", "calibration_error"]].mean()
    level = scores[~scores["set"].isin(with_unlabelled)].groupby("model").accuracy.mean()
    means.insert(1, "accuracy_without_unlabelled_sets", level)
    for column in ("train_seconds", "texts_per_second"):
        means[column] = models[column].agg(lambda values: np.exp(np.log(values).mean()))
    return means.reset_index()


def gain_table(measurements: Measurements, seed: int) -> pd.DataFrame:
    """Our gains over the word + char SVM, with 95% intervals from a paired bootstrap."""
    rows = []
    for (name, model), ours in measurements.items():
        if model.startswith("wordsmooth") and (peer := measurements.get((name, _BASELINE))):
            rng, count = np.random.default_rng(seed), len(ours.truth)
            draws = [_gains(ours, peer, rng.integers(count, size=count)) for _ in range(_RESAMPLES)]
            low, high = np.quantile(draws, [0.025, 0.975], axis=0)
            gain = _gains(ours, peer, np.arange(count))
            rows.append((name, model, gain[0], low[0], high[0], gain[1], low[1], high[1]))
    gains = [
        f"{score}_{end}" for score in ("accuracy", "macro_f") for end in ("gain", "low", "high")
    ]
    return pd.DataFrame(rows, columns=["set", "model", *gains])


def _gains(ours: Measurement, peer: Measurement, rows: np.ndarray) -> tuple[float, float]:
    truth, first, second = ours.truth[rows], ours.predicted[rows], peer.predicted[rows]
    accuracy = float(np.mean(first == truth) - np.mean(second == truth))
    return accuracy, macro_f(truth, first) - macro_f(truth, second)


def ablation_table(measurements: Measurements) -> pd.DataFrame:
    """A row per model and view: accuracy points lost without it, and its time over all sets."""
    rows = [(*key, *row.values()) for key, m in measurements.items() for row in m.ablation]
    table = pd.DataFrame(rows, columns=["set", "model", "view", "worth", "seconds"])
    views = table.assign(points=100 * table.worth).groupby(["model", "view"], sort=False)
    return views.agg(
        sets=("points", "count"),
        mean_points=("points", "mean"),
        most_points=("points", "max"),
        seconds=("seconds", "sum"),
    ).reset_index()


def few_label_table(measurements: Measurements) -> pd.DataFrame:
    """A row per set and model."""
    rows = [(*key, measured.with_few_labels) for key, measured in measurements.items()]
    return pd.DataFrame(rows, columns=["set", "model", "accuracy"])


def promise_table(runs: pd.DataFrame, precision: float) -> pd.DataFrame:
    """A row per set and case. A miss is a run that falls over 2 points short of `precision`."""
    cases = runs.assign(miss=runs.precision < precision - 0.02).groupby(["set", "case"], sort=False)
    means = cases[["expected_accuracy", "accuracy", "precision", "coverage"]].mean()
    return means.assign(runs=cases.size(), misses=cases.miss.sum()).reset_index()
