"""What the result tables say of each claim."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import linregress

from wordsmooth.stats.significance import (
    TestedMean,
    corrected_t_test,
    share_interval,
    t_test,
    with_seeds,
)
from wordsmooth.studies.smoothing.variants import PAPERS_THETA
from wordsmooth.studies.word2vec.intervals import mean_over_sets, per_set
from wordsmooth.studies.word2vec.variants import PAPERS_TABLE_1

NEGLIGIBLE_LOSS = 0.01


class Evidence(NamedTuple):
    """An estimate with its 95% interval. `caveat` is what a reader of the verdict must know.

    For a claim that counts cases, there are so many `exceptions` among the `cases`. Those are
    `exhaustive` if the corpus has no others.
    """

    estimate: float
    low: float
    high: float
    detail: str
    caveat: str = ""
    exceptions: float = np.nan
    cases: float = np.nan
    exhaustive: bool = False


def missing(reason: str) -> Evidence:
    return Evidence(np.nan, np.nan, np.nan, reason)


def _evidence(tested: TestedMean, detail: str) -> Evidence:
    return Evidence(tested.mean, tested.low, tested.high, detail)


def _mean(table: pd.DataFrame, values: pd.Series, detail: str) -> Evidence:
    samples = (sample.to_numpy() for _, sample in values.groupby(table.seed.to_numpy()))
    return _evidence(t_test(*samples), detail)


def _share(wins: pd.Series, of: str) -> Evidence:
    low, high = share_interval(wins.sum(), len(wins))
    detail = f"{wins.sum()} of {len(wins)} {of}"
    return Evidence(wins.mean(), low, high, detail, exceptions=np.sum(~wins), cases=len(wins))


def overlap(table: pd.DataFrame) -> Evidence:
    short, whole = (table[table.kind == kind] for kind in ("opening", "whole"))
    detail = f"{short.overlap.mean():.3f} against {whole.overlap.mean():.3f}"
    return _mean(short, short.overlap - whole.overlap.to_numpy(), detail)


def macro_f_gain(summary: pd.DataFrame) -> Evidence:
    none, paper = (summary.set_index("variant").loc[name] for name in ("none", "paper"))
    if paper.replaced == 0 and paper.gain == 0:
        return missing("smoothing replaced no word")
    detail = (
        f"{none.macro_f:.3f} to {paper.macro_f:.3f}; best on test {paper.macro_f_best_on_test:.3f}"
    )
    caveat = (
        f"Validation chose θ = {paper.theta:g} and l = {paper.l:g}, with {paper.on_edge} at the "
        f"edge of the grid. That setting replaces {paper.replaced:.1%} of the tokens."
    )
    return Evidence(
        paper.gain, paper.gain_low, paper.gain_high, detail, caveat * bool(paper.on_edge)
    )


def most_categories(scores: pd.DataFrame) -> Evidence:
    scores = scores.iloc[:-1]  # the last row is the macro-average
    gains, losses, clear = (
        scores.paper > scores.none,
        scores.paper < scores.none,
        scores.p_paper < 0.05,
    )
    if not (gains | losses).any():
        return missing("smoothing changed no category's F")
    return _share(gains, "categories")._replace(
        exhaustive=True,
        caveat=f"This counts gains of any size: {np.sum(gains & clear)} of them are significant, "
        f"and {np.sum(losses & clear)} of the losses.",
    )


def _fold_gain(first: pd.Series, second: pd.Series, detail: str) -> Evidence:
    gains = (first.filter(regex=r"fold_\d") - second.filter(regex=r"fold_\d")).astype(float)
    by_seed = gains.groupby(lambda column: column.partition("fold_")[0])
    return _evidence(corrected_t_test(*(sample.to_numpy() for _, sample in by_seed)), detail)


def peak(theta: pd.DataFrame) -> Evidence:
    paper = theta[theta.variant == "paper"].set_index("theta").sort_index()
    if PAPERS_THETA not in paper.index[1:-1]:
        return missing(f"the grid needs θ = {PAPERS_THETA} and a value on each side")
    end = paper.macro_f.iloc[[0, -1]].idxmax()
    detail = f"the best θ is {paper.macro_f.idxmax()}, and the better end {end}"
    return _fold_gain(paper.loc[PAPERS_THETA], paper.loc[end], detail)


def low_theta(theta: pd.DataFrame) -> Evidence:
    paper, none = (theta[theta.variant == name] for name in ("paper", "none"))
    low, baseline = paper[paper.theta == 0.5], none.macro_f.item()
    if low.empty:
        return missing("the grid lacks θ = 0.5")
    found = _fold_gain(
        low.iloc[0], none.iloc[0], f"{low.macro_f.item():.3f} against {baseline:.3f}"
    )
    if (paper.macro_f < baseline).all():
        return found._replace(caveat="This is only because smoothing is below none at every θ.")
    return found


class Sets(NamedTuple):
    """Rows of comparisons.csv and, if they are every pair of the corpus, its all_pairs.csv."""

    comparisons: pd.DataFrame
    all_pairs: pd.DataFrame | None = None

    def between(self, technique: str, rival: str) -> tuple[pd.DataFrame, pd.Series | None]:
        """The rows of both tables for two techniques."""
        query = f"technique == {technique!r} and against == {rival!r}"
        whole = None if self.all_pairs is None else self.all_pairs.query(query).iloc[0]
        return self.comparisons.query(query), whole


def _cases(sets: pd.DataFrame) -> str:
    return "pairs" if (sets["size"] == 2).all() else "sets"


def mean_difference(technique: str, rival: str, sets: Sets) -> Evidence:
    rows, whole = sets.between(technique, rival)
    distinct = per_set(rows).difference
    detail = f"better on {np.sum(distinct > 0)} of {len(distinct)} {_cases(rows)} of categories"
    if whole is None:
        return _evidence(mean_over_sets(rows, rows.difference), detail)
    return Evidence(whole.difference, whole.low, whole.high, detail)


def weights_always_win(sets: Sets) -> Evidence:
    rows, whole = sets.between("w2v_weighted", "w2v_sum")
    distinct = per_set(rows).difference
    worse, level = np.sum(distinct < 0), np.sum(distinct == 0)
    clear = rows.categories[(rows.difference < 0) & (rows.p_value < 0.05)].nunique()
    caveat = (
        f"They are worse on {worse} of {len(distinct)} {_cases(rows)}, by up to "
        f"{abs(distinct.min()):.3f}, and level on {level}. Significant losses: {clear}."
    )
    return mean_difference("w2v_weighted", "w2v_sum", sets)._replace(
        caveat=caveat * bool(worse + level),
        exceptions=worse + level,
        cases=len(distinct),
        exhaustive=whole is not None,
    )


def combination_mostly_wins(sets: Sets) -> Evidence:
    rows, whole = sets.between("combined", "tfidf")
    distinct = per_set(rows)
    won = distinct.difference > 0
    found = _share(won, f"{_cases(rows)} of categories")
    if whole is None:
        # A jackknife sees no doubt when every set is won, so the exact interval is its floor.
        resampled = mean_over_sets(distinct, won)
        low, high = np.minimum(found.low, resampled.low), np.maximum(found.high, resampled.high)
    else:
        low, high = won.mean() - whole.share_margin, won.mean() + whole.share_margin
    gain = mean_difference("combined", "tfidf", sets)
    interval = f" ({gain.low:+.3f} to {gain.high:+.3f})" * bool(np.isfinite(gain.low))
    return found._replace(
        low=np.clip(low, 0, 1),
        high=np.clip(high, 0, 1),
        caveat=f"It loses on {np.sum(distinct.difference < 0)}, and its mean gain is "
        f"{gain.estimate:+.3f}{interval}.",
        exhaustive=whole is not None,
    )


def losses_are_small(sets: Sets) -> Evidence:
    """The claim is a bound, so its measure is the largest loss."""
    rows, whole = sets.between("combined", "tfidf")
    loss = -per_set(rows).difference
    beyond, losses = np.sum(loss >= NEGLIGIBLE_LOSS), np.sum(loss > 0)
    if not losses:
        return missing("it never loses")
    detail = f"it loses on {losses} of {len(loss)} {_cases(rows)} of categories"
    caveat = (
        f"Its loss is {NEGLIGIBLE_LOSS} or more in {beyond} of those {losses}. The mean loss is "
        f"{loss[loss > 0].mean():.3f}."
    )
    return Evidence(loss.max(), np.nan, np.nan, detail, caveat, beyond, losses, whole is not None)


def _trend(values: pd.Series) -> Evidence:
    """The change per added category, from values indexed by seed, size and set.

    Each size counts once, or the many pairs would decide it and seem to be much evidence.
    """
    means = values.groupby(["seed", "size"]).mean().unstack()
    if means.shape[1] < 3:
        return missing("the grid needs category sets of three sizes")
    lines = [linregress(means.columns, row) for row in means.to_numpy()]
    variance = float(np.mean([line.stderr**2 for line in lines]))
    slope = with_seeds(np.array([line.slope for line in lines]), variance, means.shape[1] - 2)
    ends = means.mean().iloc[[0, -1]]
    return _evidence(slope, ", ".join(f"{v:.3f} with {n} categories" for n, v in ends.items()))


def _accuracies(sets: pd.DataFrame) -> pd.DataFrame:
    return sets.pivot(index=["seed", "size", "set"], columns="technique", values="accuracy")


def accuracy_falls(sets: pd.DataFrame) -> Evidence:
    return _trend(_accuracies(sets)["combined"])


def differences_shrink(sets: pd.DataFrame) -> Evidence:
    """The paper itself says that summed vectors fall further behind, so they are measured apart."""
    scores = _accuracies(sets)[list(PAPERS_TABLE_1)]
    behind, others = _trend(scores.tfidf_all_words - scores.w2v_sum), scores.drop(columns="w2v_sum")
    caveat = (
        "The paper also says that one gap grows, that from summed vectors up to tf-idf. It changes "
        f"by {behind.estimate:+.3f} ({behind.low:+.3f} to {behind.high:+.3f}) per added category."
    )
    found = _trend(others.max(axis=1) - others.min(axis=1))
    return found._replace(caveat=caveat * bool(np.isfinite(behind.estimate)))
