"""Choose each variant's θ and l, and compare the variants on the same folds."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from wordsmooth.stats.folds import Folds
from wordsmooth.stats.gains import fold_f_scores, gain_over
from wordsmooth.stats.metrics import f_scores, macro_f
from wordsmooth.stats.significance import corrected_t_test, holm
from wordsmooth.studies.smoothing.outcome import Outcome
from wordsmooth.studies.smoothing.variants import BASELINE, VARIANTS

_VALID = {variant.name: variant.valid for variant in VARIANTS}


def by_variant(outcomes: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    """Each variant's outcomes, with the least smoothing first, so that it wins any tie."""
    ordered = sorted(outcomes, key=lambda o: tuple(np.nan_to_num([-o.theta, -o.l])))
    return {
        v.name: found for v in VARIANTS if (found := [o for o in ordered if o.variant == v.name])
    }


def select(candidates: Sequence[Outcome], folds: Folds) -> tuple[np.ndarray, np.ndarray]:
    """Predict each fold at the setting that validated best inside its training folds.

    Returns the predictions, shape (texts,), and the index of each fold's choice, (folds,).
    """
    chosen = np.argmax([candidate.validation for candidate in candidates], axis=0)
    predictions = np.array([candidate.predicted for candidate in candidates])
    return predictions[chosen[folds.fold], np.arange(len(folds.fold))], chosen


def summary_table(outcomes: Sequence[Outcome], folds: Folds) -> pd.DataFrame:
    """A row per variant. `theta` and `l` are those that the most folds chose."""
    variants = by_variant(outcomes)
    baseline = variants[BASELINE][0].predicted
    rows = []
    for variant, candidates in variants.items():
        predicted, chosen = select(candidates, folds)
        usual = candidates[Counter(sorted(chosen)).most_common(1)[0][0]]
        best = max(candidates, key=lambda c: macro_f(folds.truth, c.predicted))
        rows.append(
            {
                "variant": variant,
                "valid": _VALID[variant],
                "macro_f": macro_f(folds.truth, predicted),
                "micro_f": np.mean(predicted == folds.truth),
                **({} if variant == BASELINE else gain_over(predicted, baseline, folds)),
                "theta": usual.theta,
                "l": usual.l,
                "replaced": usual.replaced,
                "macro_f_best_on_test": macro_f(folds.truth, best.predicted),
                "theta_best_on_test": best.theta,
                "l_best_on_test": best.l,
                "unconverged_fits": sum(c.unconverged_fits for c in candidates),
            }
        )
    fullest = max(rows, key=len)  # the baseline has no gain, and must not set the columns' order
    return pd.DataFrame(rows, columns=list(fullest))


def f_score_table(outcomes: Sequence[Outcome], folds: Folds) -> pd.DataFrame:
    """A row per category: each variant's F, and its Holm-adjusted p-value against `none`."""
    predicted = {v: select(found, folds)[0] for v, found in by_variant(outcomes).items()}
    table = pd.DataFrame({"category": folds.categories, "texts": folds.sizes().sum(axis=0)})
    for variant, prediction in predicted.items():
        table[variant] = f_scores(folds.truth, prediction, len(table))
    baseline = fold_f_scores(predicted.pop(BASELINE), folds)
    for variant, prediction in predicted.items():
        gains = fold_f_scores(prediction, folds) - baseline
        p_values = [np.nan if np.isnan(g).any() else corrected_t_test(g).p_value for g in gains.T]
        table[f"p_{variant}"] = holm(np.array(p_values))
    table["note"] = np.where(folds.testable(), "", "untestable: some fold has none of its texts")
    return table


def grid_table(outcomes: Sequence[Outcome], folds: Folds) -> pd.DataFrame:
    """A row per variant, θ and l: macro-F on the test folds, pooled and fold by fold."""
    rows = []
    for candidates in by_variant(outcomes).values():
        for o in reversed(candidates):
            per_fold = np.nanmean(fold_f_scores(o.predicted, folds), axis=1)
            rows.append(
                {
                    "variant": o.variant,
                    "valid": _VALID[o.variant],
                    "theta": o.theta,
                    "l": o.l,
                    "replaced": o.replaced,
                    "macro_f": macro_f(folds.truth, o.predicted),
                    "fold_sd": per_fold.std(ddof=1),
                    **{f"fold_{n}": score for n, score in enumerate(per_fold, 1)},
                }
            )
    return pd.DataFrame(rows)


def best_over_l(grid: pd.DataFrame) -> pd.DataFrame:
    """The paper's Figure 1: for each variant and θ, the row of `grid` with the best l."""
    return grid.loc[grid.groupby(["variant", "theta"], dropna=False, sort=False).macro_f.idxmax()]


def sensitivity_table(setups: Mapping[str, Sequence[Outcome]], folds: Folds) -> pd.DataFrame:
    """A row per named override: each variant's macro-F at one θ and l, and `paper`'s gain."""
    rows = []
    for name, outcomes in setups.items():
        one = {variant: found[0] for variant, found in by_variant(outcomes).items()}
        rows.append(
            {
                "override": name,
                **{variant: macro_f(folds.truth, o.predicted) for variant, o in one.items()},
                "replaced": one["paper"].replaced,
                **gain_over(one["paper"].predicted, one[BASELINE].predicted, folds),
                "unconverged_fits": sum(o.unconverged_fits for o in outcomes),
            }
        )
    return pd.DataFrame(rows)
