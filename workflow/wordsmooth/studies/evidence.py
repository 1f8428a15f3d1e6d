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


def _share(wins: pd.Series, of: str, seeds: int = 1) -> Evidence:
    """The seeds reuse the same texts, so the interval is as wide as for one of them."""
    low, high = share_interval(wins.sum() / seeds, len(wins) / seeds)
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


def _beats(sets: pd.DataFrame) -> Evidence:
    detail = f"better on {(sets.difference > 0).sum()} of {len(sets)} category sets"
    return _mean(sets, sets.difference, detail)


def tfidf_beats_sums(comparisons: pd.DataFrame) -> Evidence:
    return _beats(comparisons.query("technique == 'tfidf_all_words'"))


def weights_always_win(comparisons: pd.DataFrame) -> Evidence:
    sets = comparisons.query("technique == 'w2v_weighted'")
    worse = sets[sets.difference < 0]
    clear = int(np.sum(worse.p_value < 0.05))
    caveat = (
        f"It is worse on {len(worse)} of {len(sets)} sets, by up to {-worse.difference.min():.3f}, "
        f"and significantly on {clear}."
    )
    return _beats(sets)._replace(counter_examples=clear, caveat=caveat * bool(len(worse)))


def combination_mostly_wins(comparisons: pd.DataFrame) -> Evidence:
    sets = comparisons.query("technique == 'combined'")
    return _share(sets.difference > 0, "category sets", sets.seed.nunique())


def losses_are_small(comparisons: pd.DataFrame) -> Evidence:
    sets = comparisons.query("technique == 'combined'")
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
    found = _mean(sets[loss > 0], loss[loss > 0], detail)
    return found._replace(counter_examples=clear, caveat=caveat * bool(beyond.any()))


def accuracy_falls(sets: pd.DataFrame) -> Evidence:
    rows = sets.query("technique == 'combined'")
    by_seed = [some for _, some in rows.groupby("seed")]
    if not by_seed or any(len(some) < 3 or some["size"].nunique() < 2 for some in by_seed):
        return missing("the grid needs three category sets, of two sizes")
    lines = [stats.linregress(some["size"], some.accuracy) for some in by_seed]
    variance = np.mean([line.stderr**2 for line in lines]) / len(lines)
    slope = with_seeds(
        np.array([line.slope for line in lines]), variance, len(rows) - 2 * len(lines)
    )
    ends = rows.groupby("size").accuracy.mean().iloc[[0, -1]]
    detail = ", ".join(f"{accuracy:.3f} with {size} categories" for size, accuracy in ends.items())
    return _evidence(slope, detail)
