"""The gain under LibSVM's default kernel at each cost and θ, beside the paper's."""

from collections.abc import Sequence

import pandas as pd

from wordsmooth.stats.folds import Folds
from wordsmooth.stats.gains import compared_scores, fold_gains, gain_columns
from wordsmooth.studies.smoothing.explanations.underfit import (
    FIXED_GAMMA,
    PAPER,
    SHUFFLED,
    UNSMOOTHED,
    AtEachCost,
)
from wordsmooth.studies.smoothing.variants import PAPERS_BASELINE, PAPERS_GAIN, PAPERS_THETA


def underfit_table(
    runs: Sequence[AtEachCost], costs: Sequence[float], folds: Folds
) -> pd.DataFrame:
    """A row per cost, θ and kind of clusters. The paper's also have their gain under a fixed γ."""
    (plain,) = (run for run in runs if run.clusters == UNSMOOTHED)
    fixed = {run.theta: run for run in runs if run.clusters == FIXED_GAMMA}
    rows = []
    for number, cost in enumerate(costs):
        baseline = plain.predicted[number]
        for run in (run for run in runs if run.clusters in (PAPER, SHUFFLED)):
            rows.append(
                {"cost": cost, "theta": run.theta, "clusters": run.clusters}
                | compared_scores(run.predicted[number], baseline, folds)
                | {"baseline_features": round(plain.features), "features": round(run.features)}
            )
            if run.clusters == PAPER:
                gains = fold_gains(fixed[run.theta].predicted[number], baseline, folds)
                rows[-1] |= gain_columns([gains], FIXED_GAMMA)
    return pd.DataFrame(rows).sort_values(["cost", "theta", "clusters"], ignore_index=True)


def nearest_the_paper(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of the cost whose baseline is nearest to the paper's."""
    return table[table.cost == table.cost[(table.baseline - PAPERS_BASELINE).abs().idxmin()]]


def finding(table: pd.DataFrame) -> str:
    """Each of the paper's figures beside ours, at the cost and θ that are nearest to its own."""
    rows = nearest_the_paper(table)
    paper, shuffled = (rows[rows.clusters == name].set_index("theta") for name in (PAPER, SHUFFLED))
    theta = min(paper.index, key=lambda theta: abs(theta - PAPERS_THETA))
    ours, lowest = paper.loc[theta], paper.iloc[0]
    said = (
        f"At C = {ours.cost:g} the baseline is {ours.baseline:.3f}, the nearest to the paper's "
        f"{PAPERS_BASELINE}. There, at θ = {theta:g}, smoothing gains {ours.gain:+.3f} "
        f"({ours.low:+.3f} to {ours.high:+.3f}) against the paper's {PAPERS_GAIN:+.3f}, and "
        f"{ours.categories_gained} of {ours.categories_scored} categories rise against its 22 of "
        f"24. Shuffled clusters gain {shuffled.gain[theta]:+.3f}, and with γ held fixed the real "
        f"ones gain {ours[FIXED_GAMMA]:+.3f}. The gain is largest at θ = {paper.gain.idxmax():g} "
        f"and is {lowest.gain:+.3f} at θ = {lowest.name:g}, where the paper's peaks at "
        f"{PAPERS_THETA} and is a loss at 0.5."
    )
    if len(default := table[table.cost == 1]):
        said += f" At LibSVM's default C = 1 the baseline is {default.baseline.iloc[0]:.3f}."
    return f"{said} This is one way to such a gain, and no evidence of what the authors did."
