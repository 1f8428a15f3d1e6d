"""The specification curve's tables."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from wordsmooth.stats.metrics import f_scores
from wordsmooth.studies.smoothing.run import Run
from wordsmooth.studies.smoothing.specifications.draws import CLUSTERS, FAIR, SCORES, VECTORS, Draw
from wordsmooth.studies.smoothing.specifications.scoring import score_columns
from wordsmooth.studies.smoothing.variants import BASELINE, PAPERS_GAIN

CHOICES = [*VECTORS, *CLUSTERS, *SCORES]
QUARTER = PAPERS_GAIN / 4


def tuned_on_test(run: Run, settings: Draw) -> Iterator[dict[str, Any]]:
    """What choosing θ and l on the test folds makes of the study's own grid and `settings`."""
    folds, candidates = run.folds, run.candidates["paper"]
    baseline, *scores = (
        f_scores(folds.truth, outcome.predicted, len(folds.categories))
        for outcome in [*run.candidates[BASELINE], *candidates]
    )
    best = int(np.argmax(np.mean(scores, axis=1)))
    chosen = {"theta": candidates[best].theta, "l": candidates[best].l}
    yield settings | chosen | {"protocol": "best_on_test"} | score_columns(scores[best], baseline)
    each = score_columns(np.max(scores, axis=0), baseline)
    yield settings | {"protocol": "each_category_on_test"} | each


def specification_table(rows: Iterable[dict[str, Any]]) -> pd.DataFrame:
    """A row per combination: the valid ones first, and each kind in the order of its gain."""
    table = pd.DataFrame(rows)
    table.insert(table.columns.get_loc("protocol"), "valid", table.protocol == FAIR)
    table["unconverged_fits"] = table.unconverged_fits.astype("Int64").astype(object).fillna("")
    table = table[CHOICES + [name for name in table if name not in CHOICES]]
    return table.sort_values(["valid", "gain"], ascending=[False, True], kind="stable")


def by_value(table: pd.DataFrame) -> Iterator[tuple[str, str, pd.Series]]:
    """Each choice with each value that it takes, and the mask of the rows that have it."""

    def order(value: object) -> tuple[float, str]:
        return float(np.nan_to_num(pd.to_numeric(value, errors="coerce"), nan=np.inf)), str(value)

    for choice in CHOICES:
        for value in sorted(table[choice].dropna().unique(), key=order):
            yield choice, str(value).removesuffix(".0"), table[choice] == value


def choice_table(specifications: pd.DataFrame) -> pd.DataFrame:
    """A row per choice and value, over the valid combinations."""
    valid = specifications[specifications.valid]
    return pd.DataFrame(
        {
            "choice": choice,
            "value": value,
            "combinations": rows.sum(),
            "median_gain": valid.gain[rows].median(),
            "best_gain": valid.gain[rows].max(),
            "reach_a_quarter": np.sum(valid.gain[rows] >= QUARTER),
        }
        for choice, value, rows in by_value(valid)
    )


def finding(specifications: pd.DataFrame) -> str:
    """How many valid combinations reach a quarter of the paper's gain, and what they share."""
    valid = specifications[specifications.valid]
    reach = valid.gain >= QUARTER
    said = (
        f"Of {len(valid)} valid combinations, {reach.sum() or 'none'} "
        f"{'reach' if reach.sum() > 1 else 'reaches'} a quarter of the paper's gain, and "
        f"{np.sum(valid.gain >= PAPERS_GAIN) or 'none'} the whole. The median gain is "
        f"{valid.gain.median():+.3f} and the best {valid.gain.max():+.3f}."
    )
    if not reach.any():
        return said
    shared = [
        f"{c} = {v}" for c, v, rows in by_value(valid) if rows[reach].all() and not rows.all()
    ]
    return (
        f"{said} What reaches a quarter has {', '.join(shared) or 'no one choice in common'}, and "
        f"a baseline of at most {valid.baseline[reach].max():.3f}, where the best baseline scores "
        f"{valid.baseline.max():.3f}."
    )
