"""The second study's tables, from the outcome of each set of categories."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from wordsmooth.errors import InputError
from wordsmooth.stats.significance import holm, mcnemar, mean_interval
from wordsmooth.studies.word2vec.category_sets import CategorySet
from wordsmooth.studies.word2vec.outcome import SetOutcome
from wordsmooth.studies.word2vec.variants import TECHNIQUES

Outcomes = Mapping[tuple[str, ...], SetOutcome]

_PAPERS_TABLE_1 = {t.name: t.papers_score for t in TECHNIQUES if t.papers_score}
_COMPARISONS = (
    ("tfidf_all_words", "w2v_sum"),
    ("w2v_weighted", "w2v_sum"),
    ("combined", "tfidf"),
    ("combined_scaled", "tfidf"),
)


def set_table(outcomes: Outcomes) -> pd.DataFrame:
    """A row per set of categories and technique."""
    return pd.DataFrame(
        {
            "set": number,
            "size": len(categories),
            "technique": technique,
            "accuracy": right.mean(),
            "texts": len(right),
            "converged": converged,
            "vector_weight": o.vector_weight if technique == "combined_scaled" else np.nan,
            "members": ", ".join(categories),
        }
        for number, (categories, o) in enumerate(outcomes.items(), 1)
        for technique, right, converged in zip(o.techniques, o.right, o.converged, strict=True)
    )


def technique_table(categories: tuple[str, ...], outcome: SetOutcome) -> pd.DataFrame:
    """The paper's Table 1, with its figures beside ours if the set is a pair, as its own was."""
    if not outcome.techniques:
        raise InputError(
            "The word2vec study needs background texts in two of these categories, and evaluation "
            f"texts in one: {', '.join(categories)}."
        )
    table = set_table({categories: outcome})
    table["paper"] = table.technique.map(_PAPERS_TABLE_1 if len(categories) == 2 else {})
    table["difference"] = table.accuracy.round(6) - table.paper
    return table[["technique", "accuracy", "paper", "difference", "texts", "converged", "members"]]


def figure_table(plan: Sequence[CategorySet], outcomes: Outcomes, use: str) -> pd.DataFrame:
    """A row per topic, number of categories and technique: accuracy over that point's sets."""
    rows = [
        (topic, len(members), technique, right.mean())
        for kind, topic, members in plan
        if kind == use
        for technique, right in zip(
            outcomes[members].techniques, outcomes[members].right, strict=True
        )
    ]
    table = pd.DataFrame(rows, columns=["topic", "size", "technique", "accuracy"])
    points = table.groupby(["topic", "size", "technique"], sort=False).accuracy
    return points.agg(accuracy="mean", lowest="min", highest="max", sets="count").reset_index()


def comparison_table(outcomes: Outcomes) -> pd.DataFrame:
    """Each set's difference between two techniques, with McNemar's p, Holm-adjusted over sets."""
    rows = []
    for technique, rival in _COMPARISONS:
        for number, (categories, outcome) in enumerate(outcomes.items(), 1):
            if right := dict(zip(outcome.techniques, outcome.right, strict=True)):
                ours, theirs = right[technique], right[rival]
                wins, losses = int(np.sum(ours & ~theirs)), int(np.sum(theirs & ~ours))
                rows.append(
                    {
                        "technique": technique,
                        "against": rival,
                        "set": number,
                        "size": len(categories),
                        "texts": len(ours),
                        "wins": wins,
                        "losses": losses,
                        "difference": (wins - losses) / len(ours),
                        "p_value": mcnemar(wins, losses),
                    }
                )
    table = pd.DataFrame(rows)
    table["p_value"] = table.groupby("technique").p_value.transform(lambda p: holm(p.to_numpy()))
    return table


def comparison_summary(comparisons: pd.DataFrame) -> pd.DataFrame:
    """A row per pair of techniques: the mean difference, and the sets won and lost."""
    rows = []
    for (technique, rival), sets in comparisons.groupby(["technique", "against"], sort=False):
        better, worse, clear = sets.difference > 0, sets.difference < 0, sets.p_value < 0.05
        mean = mean_interval(sets.difference.to_numpy())
        rows.append(
            {
                "technique": technique,
                "against": rival,
                "sets": len(sets),
                **dict(zip(("difference", "low", "high"), mean, strict=True)),
                "better": better.sum(),
                "worse": worse.sum(),
                "significantly_better": (better & clear).sum(),
                "significantly_worse": (worse & clear).sum(),
                "worst": sets.difference.min(),
            }
        )
    return pd.DataFrame(rows)
