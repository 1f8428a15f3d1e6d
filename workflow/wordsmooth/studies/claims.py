"""The papers' claims, each judged from a result table.

A claim holds when the 95% interval of its difference lies on the claimed side, does not hold
when it lies on the other, and is inconclusive otherwise. A claim about every case also fails
on one significant counter-example.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordsmooth.studies import evidence
from wordsmooth.studies.evidence import Evidence, mean_difference, missing
from wordsmooth.studies.smoothing.variants import PAPERS_GAIN
from wordsmooth.studies.word2vec.category_sets import LARGER_SETS, PAIRS, WITHIN_A_TOPIC

_COMPARISONS = "word2vec/comparisons"


class Claim(NamedTuple):
    """The claim is that `measure` lies on `side` (1 above, -1 below) of `threshold`.

    `papers_value` is that measure in the paper, if the sizes can be compared. They cannot if the
    paper has a figure for one pair of categories and we a mean over many, or if the measure grows
    with the size of a sample. A paper has one `central` claim, which its title or abstract makes.
    """

    paper: int
    text: str
    papers_figure: str
    table: str
    evidence: Callable[[pd.DataFrame], Evidence]
    measure: str
    side: int
    threshold: float = 0.0
    papers_value: float | None = None
    central: bool = False


# fmt: off
CLAIMS = (
    Claim(1, "Two samples of titles share fewer nouns than two samples of whole texts",
          "0.294 against 0.481", "smoothing/noun_overlap", evidence.overlap,
          "overlap of openings minus that of whole texts", side=-1),
    Claim(1, "Smoothing raises macro-F",
          "0.409 to 0.475 (+0.066)", "smoothing/summary", evidence.macro_f_gain,
          "gain in macro-F", side=1, papers_value=PAPERS_GAIN, central=True),
    Claim(1, "Smoothing raises F in most categories",
          "22 of 24", "smoothing/f_scores", evidence.most_categories,
          "share of categories that gain", side=1, threshold=0.5, papers_value=22 / 24),
    Claim(1, "F peaks at a middling θ",
          "at θ = 0.65", "smoothing/theta", evidence.peak,
          "macro-F at θ = 0.65 minus that at the better end of the grid", side=1),
    Claim(1, "At θ = 0.5 smoothing is worse than none",
          "shown in its Figure 1", "smoothing/theta", evidence.low_theta,
          "gain in macro-F at θ = 0.5", side=-1),
    Claim(2, "tf-idf beats summed vectors",
          "0.895 against 0.842", _COMPARISONS,
          partial(mean_difference, "tfidf_all_words", "w2v_sum"),
          "mean gain in accuracy", side=1),
    Claim(2, "Weighted vectors always beat summed ones",
          "0.896 against 0.842", _COMPARISONS, evidence.weights_always_win,
          "mean gain in accuracy", side=1),
    Claim(2, "The combination beats tf-idf in most cases",
          "0.897 against 0.881", _COMPARISONS, evidence.combination_mostly_wins,
          "share of category sets won", side=1, threshold=0.5, central=True),
    Claim(2, "Where the combination loses, it loses by less than 0.01",
          "less than 0.01", _COMPARISONS, evidence.losses_are_small,
          "mean loss where it loses", side=-1, threshold=evidence.NEGLIGIBLE_LOSS),
    Claim(2, "Accuracy falls as categories are added",
          "shown in its Figures 1 and 2", "word2vec/category_sets", evidence.accuracy_falls,
          "change in the combination's accuracy per added category", side=-1),
    Claim(2, "Weighted vectors fall short of tf-idf",
          "said in its text; its Table 1 has 0.896 against 0.881", _COMPARISONS,
          partial(mean_difference, "w2v_weighted", "tfidf"), "mean gain in accuracy", side=-1),
    Claim(2, "The combination beats weighted vectors",
          "0.897 against 0.896", _COMPARISONS,
          partial(mean_difference, "combined", "w2v_weighted"), "mean gain in accuracy", side=1),
    Claim(2, "The combination beats tf-idf with stop words",
          "0.897 against 0.895", _COMPARISONS,
          partial(mean_difference, "combined", "tfidf_all_words"), "mean gain in accuracy", side=1),
    Claim(2, "The techniques differ less as categories are added",
          "shown in its Figure 1", "word2vec/category_sets", evidence.differences_shrink,
          "change in the gap from best to worst per added category", side=-1),
)
# fmt: on


def verdict(claim: Claim, found: Evidence) -> str:
    ends = claim.side * (np.array([found.low, found.high]) - claim.threshold)
    if found.counter_examples or all(ends < 0):
        return "does not hold"
    return "holds" if all(ends > 0) else "inconclusive"


def size(claim: Claim, found: Evidence) -> str:
    """Our effect in the claimed direction, against the paper's."""
    if claim.papers_value is None or np.isnan(found.low):
        return ""
    ends = claim.side * (np.array([found.low, found.high]) - claim.papers_value)
    return "smaller" if all(ends < 0) else "larger" if all(ends > 0) else "matches"


def finding(claim: Claim, found: Evidence) -> str:
    """Direction and size in one phrase. An effect that may be nil, and is too small, fails."""
    direction, smaller = verdict(claim, found), size(claim, found) == "smaller"
    if direction == "holds":
        return "reproduces at a smaller size" if smaller else "reproduces"
    return "does not reproduce" if smaller or direction == "does not hold" else "is not settled"


def _readings(
    claim: Claim, table: pd.DataFrame, overrides: pd.DataFrame | None
) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each fair way to read the claim, with its rows. The verdict rests on the first."""
    if claim.paper == 1:
        yield "", table
    elif claim.table != _COMPARISONS:
        yield "sets across topics", table[table.different_topics]
        yield WITHIN_A_TOPIC, table[table.kind == WITHIN_A_TOPIC]
    else:
        for kind in (PAIRS, LARGER_SETS, WITHIN_A_TOPIC):
            yield kind, table[table.kind == kind]
        if overrides is not None:
            pairs = overrides[(overrides.kind == PAIRS) & (overrides.override != "default")]
            yield from (
                (f"override {n}", rows) for n, rows in pairs.groupby("override", sort=False)
            )


def reading_table(corpora: Sequence[str], tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row per claim, corpus and reading. Keys of `tables` are like `arxiv/smoothing/theta`."""
    rows = []
    for number, claim in enumerate(CLAIMS, 1):
        judged = [
            (corpus, reading, claim.evidence(some))
            for corpus in corpora
            if (table := tables.get(f"{corpus}/{claim.table}")) is not None
            for reading, some in _readings(
                claim, table, tables.get(f"{corpus}/word2vec/sensitivity_comparisons")
            )
            if len(some)
        ]
        for corpus, reading, found in judged or [
            ("", "", missing("this run has no corpus for it"))
        ]:
            rows.append(
                {
                    "number": number,
                    "paper": claim.paper,
                    "claim": claim.text,
                    "corpus": corpus,
                    "verdict": verdict(claim, found),
                    "size": size(claim, found),
                    "papers_figure": claim.papers_figure,
                    "measure": claim.measure,
                    "threshold": claim.threshold,
                    **found._asdict(),
                    "reading": reading,
                    "central": claim.central,
                    "finding": finding(claim, found),
                }
            )
    return pd.DataFrame(rows)


def claim_table(readings: pd.DataFrame) -> pd.DataFrame:
    """A row per claim and corpus, which names the readings that give another verdict.

    Each paper's central claim stands first.
    """
    rows = []
    for _, found in readings.groupby(["number", "corpus"], sort=False):
        others = found[found.verdict != found.verdict.iloc[0]].groupby("verdict").reading
        flips = "; ".join(f"{verdict} for {', '.join(names)}" for verdict, names in others)
        rows.append(found.iloc[0].to_dict() | {"other_readings": flips})
    table = pd.DataFrame(rows)
    return table.sort_values(["paper", "central"], ascending=[True, False], ignore_index=True)
