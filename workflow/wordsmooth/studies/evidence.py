"""What the result tables say of each claim."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from wordsmooth.stats.significance import (
    TestedMean,
    corrected_t_test,
    holm,
    share_interval,
    t_test,
    with_seeds,
)
from wordsmooth.studies.word2vec.intervals import mean_over_sets, per_set
from wordsmooth.studies.word2vec.variants import PAPERS_TABLE_1
from wordsmooth.text.phrases import counted

_PAPERS_THETA = 0.65
NEGLIGIBLE_LOSS = 0.01


class Evidence(NamedTuple):
    """An estimate with its 95% interval. `caveat` is what a reader of the verdict must know."""

    estimate: float
    low: float
    high: float
    detail: str
    counter_examples: int = 0
    caveat: str = ""


def missing(reason: str) -> Evidence:
    return Evidence(np.nan, np.nan, np.nan, reason)


def _evidence(tested: TestedMean, detail: str) -> Evidence:
    return Evidence(tested.mean, tested.low, tested.high, detail)


def _mean(table: pd.DataFrame, values: pd.Series, detail: str) -> Evidence:
    samples = (sample.to_numpy() for _, sample in values.groupby(table.seed.to_numpy()))
    return _evidence(t_test(*samples), detail)


def _share(wins: pd.Series, of: str) -> Evidence:
    low, high = share_interval(wins.sum(), len(wins))
    return Evidence(wins.mean(), low, high, f"{wins.sum()} of {len(wins)} {of}")


def overlap(table: pd.DataFrame) -> Evidence:
    short, whole = (table[table.kind == kind] for kind in ("opening", "whole"))
    detail = f"{short.overlap.mean():.3f} against {whole.overlap.mean():.3f}"
    return _mean(short, short.overlap - whole.overlap.to_numpy(), detail)


def macro_f_gain(summary: pd.DataFrame) -> Evidence:
    none, paper = (summary.set_index("variant").loc[name] for name in ("none", "paper"))
    detail = (
        f"{none.macro_f:.3f} to {paper.macro_f:.3f}; best on test {paper.macro_f_best_on_test:.3f}"
    )
    return Evidence(paper.gain, paper.gain_low, paper.gain_high, detail)


def most_categories(scores: pd.DataFrame) -> Evidence:
    scores = scores.iloc[:-1]  # the last row is the macro-average
    gains, losses, clear = (
        scores.paper > scores.none,
        scores.paper < scores.none,
        scores.p_paper < 0.05,
    )
    return _share(gains, "categories")._replace(
        caveat=f"This counts gains of any size: {np.sum(gains & clear)} of them are significant, "
        f"and {np.sum(losses & clear)} of the losses."
    )


def _fold_gain(first: pd.Series, second: pd.Series, detail: str) -> Evidence:
    gains = (first.filter(regex=r"fold_\d") - second.filter(regex=r"fold_\d")).astype(float)
    by_seed = gains.groupby(lambda column: column.partition("fold_")[0])
    return _evidence(corrected_t_test(*(sample.to_numpy() for _, sample in by_seed)), detail)


def peak(theta: pd.DataFrame) -> Evidence:
    paper = theta[theta.variant == "paper"].set_index("theta").sort_index()
    if _PAPERS_THETA not in paper.index[1:-1]:
        return missing(f"the grid needs θ = {_PAPERS_THETA} and a value on each side")
    end = paper.macro_f.iloc[[0, -1]].idxmax()
    detail = f"the best θ is {paper.macro_f.idxmax()}, and the better end {end}"
    return _fold_gain(paper.loc[_PAPERS_THETA], paper.loc[end], detail)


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


def _compared(comparisons: pd.DataFrame, technique: str, rival: str) -> pd.DataFrame:
    return comparisons[(comparisons.technique == technique) & (comparisons.against == rival)]


def mean_difference(technique: str, rival: str, comparisons: pd.DataFrame) -> Evidence:
    sets = _compared(comparisons, technique, rival)
    distinct = per_set(sets).difference
    detail = f"better on {np.sum(distinct > 0)} of {len(distinct)} category sets"
    return _evidence(mean_over_sets(sets, sets.difference), detail)


def weights_always_win(comparisons: pd.DataFrame) -> Evidence:
    sets = _compared(comparisons, "w2v_weighted", "w2v_sum")
    distinct = per_set(sets).difference
    clear = sets.categories[(sets.difference < 0) & (sets.p_value < 0.05)].nunique()
    caveat = (
        f"It is worse on {np.sum(distinct < 0)} of {len(distinct)} sets, by up to "
        f"{-distinct.min():.3f}, and significantly on {clear}."
    )
    found = mean_difference("w2v_weighted", "w2v_sum", comparisons)
    return found._replace(counter_examples=clear, caveat=caveat * bool(distinct.min() < 0))


def combination_mostly_wins(comparisons: pd.DataFrame) -> Evidence:
    """A jackknife sees no doubt when every set is won, so the exact interval is its floor."""
    sets = per_set(_compared(comparisons, "combined", "tfidf"))
    found = _share(sets.difference > 0, "category sets")
    resampled = mean_over_sets(sets, sets.difference > 0)
    gain = mean_difference("combined", "tfidf", comparisons)
    return found._replace(
        low=max(0, np.fmin(found.low, resampled.low)),
        high=min(1, np.fmax(found.high, resampled.high)),
        caveat=f"Its mean gain is {gain.estimate:+.3f} ({gain.low:+.3f} to {gain.high:+.3f})."
        * (len(sets) > 1),
    )


def losses_are_small(comparisons: pd.DataFrame) -> Evidence:
    rows = _compared(comparisons, "combined", "tfidf")
    # The seeds test the same posts, so a set's counts are their means.
    sets = rows.groupby("categories", as_index=False)[["difference", "wins", "losses", "texts"]]
    sets = sets.mean().round(9).assign(seed=0)
    loss = -sets.difference
    if not (loss > 0).any():
        return missing("it never loses")
    # A paired z-test per set, of the loss against the claimed bound.
    error = np.sqrt(((sets.wins + sets.losses) / sets.texts - loss**2) / sets.texts).clip(1e-12)
    p_values = holm(2 * stats.norm.sf(abs(loss - NEGLIGIBLE_LOSS) / error))
    beyond = loss > NEGLIGIBLE_LOSS
    clear = int(np.sum(beyond & (p_values < 0.05)))
    detail = f"it loses on {np.sum(loss > 0)} of {len(sets)} category sets"
    caveat = (
        f"It loses by more on {counted(beyond.sum(), 'set')}, by up to {loss.max():.3f}, and "
        f"significantly on {clear}."
    )
    found = _evidence(mean_over_sets(sets[loss > 0], loss[loss > 0]), detail)
    return found._replace(counter_examples=clear, caveat=caveat * bool(beyond.any()))


def _trend(values: pd.Series) -> Evidence:
    """The change per added category, from values indexed by seed, size and set.

    Each size counts once, or the many pairs would decide it and seem to be much evidence.
    """
    means = values.groupby(["seed", "size"]).mean().unstack()
    if means.shape[1] < 3:
        return missing("the grid needs category sets of three sizes")
    lines = [stats.linregress(means.columns, row) for row in means.to_numpy()]
    variance = float(np.mean([line.stderr**2 for line in lines]))
    slope = with_seeds(np.array([line.slope for line in lines]), variance, means.shape[1] - 2)
    ends = means.mean().iloc[[0, -1]]
    return _evidence(slope, ", ".join(f"{v:.3f} with {n} categories" for n, v in ends.items()))


def _accuracies(sets: pd.DataFrame) -> pd.DataFrame:
    return sets.pivot(index=["seed", "size", "set"], columns="technique", values="accuracy")


def accuracy_falls(sets: pd.DataFrame) -> Evidence:
    return _trend(_accuracies(sets)["combined"])


def differences_shrink(sets: pd.DataFrame) -> Evidence:
    scores = _accuracies(sets)[list(PAPERS_TABLE_1)]
    return _trend(scores.max(axis=1) - scores.min(axis=1))
