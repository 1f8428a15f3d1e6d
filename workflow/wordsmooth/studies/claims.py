"""The papers' ten claims, each judged from a result table.

A claim holds when the 95% interval of its difference lies on the claimed side, does not hold
when it lies on the other, and is inconclusive otherwise. A claim about every case also fails
on one significant counter-example.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from wordsmooth.stats.significance import (
    corrected_t_test,
    holm,
    mean_interval,
    share_interval,
    t_test,
)

_PAPERS_THETA = 0.65
_NEGLIGIBLE_LOSS = 0.01


class Evidence(NamedTuple):
    """An estimate with its 95% interval, and the figures behind it in words."""

    estimate: float
    low: float
    high: float
    detail: str
    counter_examples: int = 0


class Claim(NamedTuple):
    """The claim is that `measure` lies on `side` (1 above, -1 below) of `threshold`."""

    paper: int
    text: str
    papers_figure: str
    table: str
    evidence: Callable[[pd.DataFrame], Evidence]
    measure: str
    side: int
    threshold: float = 0.0


def verdict(claim: Claim, evidence: Evidence) -> str:
    ends = claim.side * (np.array([evidence.low, evidence.high]) - claim.threshold)
    if evidence.counter_examples or all(ends < 0):
        return "does not hold"
    return "holds" if all(ends > 0) else "inconclusive"


def _missing(reason: str) -> Evidence:
    return Evidence(np.nan, np.nan, np.nan, reason)


def _share(wins: pd.Series, of: str) -> Evidence:
    low, high = share_interval(wins.sum(), len(wins))
    return Evidence(wins.mean(), low, high, f"{wins.sum()} of {len(wins)} {of}")


def _overlap(table: pd.DataFrame) -> Evidence:
    short, whole = (table.overlap[table.kind == kind].to_numpy() for kind in ("opening", "whole"))
    return Evidence(*t_test(short - whole)[:3], f"{short.mean():.3f} against {whole.mean():.3f}")


def _macro_f(summary: pd.DataFrame) -> Evidence:
    none, paper = (summary.set_index("variant").loc[name] for name in ("none", "paper"))
    detail = (
        f"{none.macro_f:.3f} to {paper.macro_f:.3f}; best on test {paper.macro_f_best_on_test:.3f}"
    )
    return Evidence(paper.gain, paper.gain_low, paper.gain_high, detail)


def _most_categories(scores: pd.DataFrame) -> Evidence:
    return _share(scores.paper > scores.none, "categories")


def _fold_gain(first: pd.Series, second: pd.Series, detail: str) -> Evidence:
    gains = (first.filter(regex=r"fold_\d") - second.filter(regex=r"fold_\d")).to_numpy(float)
    return Evidence(*corrected_t_test(gains)[:3], detail)


def _peak(theta: pd.DataFrame) -> Evidence:
    paper = theta[theta.variant == "paper"].set_index("theta").sort_index()
    if _PAPERS_THETA not in paper.index[1:-1]:
        return _missing(f"the grid needs θ = {_PAPERS_THETA} and a value on each side")
    end = paper.macro_f.iloc[[0, -1]].idxmax()
    detail = f"the best θ is {paper.macro_f.idxmax()}, and the better end {end}"
    return _fold_gain(paper.loc[_PAPERS_THETA], paper.loc[end], detail)


def _low_theta(theta: pd.DataFrame) -> Evidence:
    low, none = theta.query("variant == 'paper' and theta == 0.5"), theta.query("variant == 'none'")
    if low.empty:
        return _missing("the grid lacks θ = 0.5")
    detail = f"{low.macro_f.item():.3f} against {none.macro_f.item():.3f}"
    return _fold_gain(low.iloc[0], none.iloc[0], detail)


def _beats(sets: pd.DataFrame) -> Evidence:
    detail = f"better on {(sets.difference > 0).sum()} of {len(sets)} category sets"
    return Evidence(*mean_interval(sets.difference.to_numpy()), detail)


def _tfidf_beats_sums(comparisons: pd.DataFrame) -> Evidence:
    return _beats(comparisons.query("technique == 'tfidf_all_words'"))


def _weights_always_win(comparisons: pd.DataFrame) -> Evidence:
    sets = comparisons.query("technique == 'w2v_weighted'")
    lost = len(sets.query("difference < 0 and p_value < 0.05"))
    mean = _beats(sets)
    detail = f"{mean.detail}, significantly worse on {lost}"
    return mean._replace(detail=detail, counter_examples=lost)


def _combination_mostly_wins(comparisons: pd.DataFrame) -> Evidence:
    return _share(comparisons.query("technique == 'combined'").difference > 0, "category sets")


def _losses_are_small(comparisons: pd.DataFrame) -> Evidence:
    sets = comparisons.query("technique == 'combined'")
    loss = -sets.difference.to_numpy()
    if not (loss > 0).any():
        return _missing("it never loses")
    # A paired z-test per set, of the loss against the claimed bound.
    error = np.sqrt(((sets.wins + sets.losses) / sets.texts - loss**2) / sets.texts).clip(1e-12)
    p_values = holm(2 * stats.norm.sf(abs(loss - _NEGLIGIBLE_LOSS) / error))
    large = int(np.sum((loss > _NEGLIGIBLE_LOSS) & (p_values < 0.05)))
    detail = (
        f"it loses on {np.sum(loss > 0)} of {len(sets)} category sets, by up to {loss.max():.3f}, "
        f"and by significantly more than {_NEGLIGIBLE_LOSS} on {large}"
    )
    return Evidence(*mean_interval(loss[loss > 0]), detail, large)


def _accuracy_falls(sets: pd.DataFrame) -> Evidence:
    rows = sets.query("technique == 'combined' and different_topics")
    if len(rows) < 3 or rows["size"].nunique() < 2:
        return _missing("the grid needs three category sets, of two sizes")
    line = stats.linregress(rows["size"], rows.accuracy)
    margin = stats.t.ppf(0.975, len(rows) - 2) * line.stderr
    ends = rows.groupby("size").accuracy.mean().iloc[[0, -1]]
    detail = ", ".join(f"{accuracy:.3f} with {size} categories" for size, accuracy in ends.items())
    return Evidence(line.slope, line.slope - margin, line.slope + margin, detail)


# fmt: off
CLAIMS = (
    Claim(1, "Two samples of titles share fewer nouns than two samples of whole texts",
          "0.294 against 0.481", "smoothing/noun_overlap", _overlap,
          "overlap of openings minus that of whole texts", -1),
    Claim(1, "Smoothing raises macro-F",
          "0.409 to 0.475 (+0.066)", "smoothing/summary", _macro_f,
          "gain in macro-F", 1),
    Claim(1, "Smoothing raises F in most categories",
          "22 of 24", "smoothing/f_scores", _most_categories,
          "share of categories that gain", 1, 0.5),
    Claim(1, "F peaks at a middling θ",
          "at θ = 0.65", "smoothing/theta", _peak,
          "macro-F at θ = 0.65 minus that at the better end of the grid", 1),
    Claim(1, "At θ = 0.5 smoothing is worse than none",
          "shown in its Figure 1", "smoothing/theta", _low_theta,
          "gain in macro-F at θ = 0.5", -1),
    Claim(2, "tf-idf beats summed vectors",
          "0.895 against 0.842", "word2vec/comparisons", _tfidf_beats_sums,
          "mean gain in accuracy", 1),
    Claim(2, "Weighted vectors always beat summed ones",
          "0.896 against 0.842", "word2vec/comparisons", _weights_always_win,
          "mean gain in accuracy", 1),
    Claim(2, "The combination beats tf-idf in most cases",
          "0.897 against 0.881", "word2vec/comparisons", _combination_mostly_wins,
          "share of category sets won", 1, 0.5),
    Claim(2, "Where the combination loses, it loses by less than 0.01",
          "less than 0.01", "word2vec/comparisons", _losses_are_small,
          "mean loss where it loses", -1, _NEGLIGIBLE_LOSS),
    Claim(2, "Accuracy falls as categories are added",
          "shown in its Figures 1 and 2", "word2vec/category_sets", _accuracy_falls,
          "change in the combination's accuracy per added category", -1),
)
# fmt: on


def claim_table(corpora: Sequence[str], tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Judge each claim on each corpus that has its table. Keys are like `arxiv/smoothing/theta`."""
    rows = []
    for number, claim in enumerate(CLAIMS, 1):
        found = {
            corpus: claim.evidence(tables[f"{corpus}/{claim.table}"])
            for corpus in corpora
            if f"{corpus}/{claim.table}" in tables
        }
        for corpus, evidence in (found or {"": _missing("this run has no corpus for it")}).items():
            rows.append(
                {
                    "number": number,
                    "paper": claim.paper,
                    "claim": claim.text,
                    "corpus": corpus,
                    "verdict": verdict(claim, evidence),
                    "papers_figure": claim.papers_figure,
                    "measure": claim.measure,
                    "threshold": claim.threshold,
                    **evidence._asdict(),
                }
            )
    return pd.DataFrame(rows)
