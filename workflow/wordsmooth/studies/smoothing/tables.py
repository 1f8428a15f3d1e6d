"""Compare the variants on the same folds. Scores are means over the seeds' runs."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from wordsmooth.stats.gains import fold_f_scores, gain_columns
from wordsmooth.stats.metrics import f_scores, macro_f
from wordsmooth.stats.significance import corrected_t_test, holm
from wordsmooth.studies.method import Method
from wordsmooth.studies.smoothing.outcome import Outcome
from wordsmooth.studies.smoothing.run import Run
from wordsmooth.studies.smoothing.variants import BASELINE, METHODS

MACRO_AVERAGE = "(macro-average)"


def _variants(runs: Sequence[Run]) -> list[Method]:
    return [variant for variant in METHODS if variant.name in runs[0].candidates]


def _macro_f(runs: Sequence[Run], variant: str) -> float:
    return float(np.mean([run.macro_f(variant) for run in runs]))


def _replaced(runs: Sequence[Run], variant: str, candidate: int = 0) -> float:
    return float(np.mean([run.candidates[variant][candidate].replaced for run in runs]))


def _test_scores(runs: Sequence[Run], variant: str) -> np.ndarray:
    """Each candidate's macro-F on the test folds."""
    scores = [[macro_f(r.folds.truth, c.predicted) for c in r.candidates[variant]] for r in runs]
    return np.mean(scores, axis=0)


def _unconverged(runs: Sequence[Run], variant: str | None = None) -> int:
    return sum(o.unconverged_fits for r in runs for o in r.outcomes if variant in (None, o.variant))


def _on_edge(candidates: Sequence[Outcome], chosen: int) -> str:
    """Which of θ and l are the least or greatest that were tried, where several were."""
    grid = {"θ": [c.theta for c in candidates], "l": [c.l for c in candidates]}
    return " and ".join(
        name
        for name, tried in grid.items()
        if min(tried) < max(tried) and tried[chosen] in (min(tried), max(tried))
    )


def summary_table(runs: Sequence[Run]) -> pd.DataFrame:
    """A row per variant. `theta` and `l` are those that the most folds chose."""
    rows = []
    for variant in _variants(runs):
        name, candidates = variant.name, runs[0].candidates[variant.name]
        choices = np.concatenate([run.chosen(name) for run in runs])
        usual, on_test = Counter(sorted(choices)).most_common(1)[0][0], _test_scores(runs, name)
        gain = gain_columns(run.gains(name) for run in runs)
        rows.append(
            {
                "variant": name,
                "valid": variant.valid,
                "macro_f": _macro_f(runs, name),
                "micro_f": np.mean([np.mean(r.predicted(name) == r.folds.truth) for r in runs]),
                **(dict.fromkeys(gain, np.nan) if name == BASELINE else gain),
                "theta": candidates[usual].theta,
                "l": candidates[usual].l,
                "on_edge": _on_edge(candidates, usual),
                "replaced": _replaced(runs, name, usual),
                "macro_f_best_on_test": on_test.max(),
                "theta_best_on_test": candidates[on_test.argmax()].theta,
                "l_best_on_test": candidates[on_test.argmax()].l,
                "unconverged_fits": _unconverged(runs, name),
            }
        )
        for rival in variant.rivals:
            rows[-1] |= gain_columns((run.gains(name, rival) for run in runs), f"over_{rival}")
    return pd.DataFrame(rows)


def seed_table(runs: Sequence[Run]) -> pd.DataFrame:
    return pd.DataFrame(
        {"seed": run.seed, "variant": variant.name, "macro_f": run.macro_f(variant.name)}
        for run in runs
        for variant in _variants(runs)
    )


def f_score_table(runs: Sequence[Run]) -> pd.DataFrame:
    """A row per category: each variant's F, and its Holm-adjusted p-value against its baseline.

    The last row is the macro-average.
    """
    categories, names = runs[0].folds.categories, [variant.name for variant in _variants(runs)]
    table = pd.DataFrame({"category": categories, "texts": runs[0].folds.sizes().sum(axis=0)})
    # A seeded split can leave a tiny category out of one seed's evaluation part.
    places = [pd.Index(run.folds.categories).get_indexer(categories) for run in runs]

    def aligned(values: Sequence[np.ndarray]) -> np.ndarray:
        return np.array(
            [np.where(p < 0, np.nan, v[..., p]) for v, p in zip(values, places, strict=True)]
        )

    for name in names:
        scores = [f_scores(r.folds.truth, r.predicted(name), len(r.folds.categories)) for r in runs]
        table[name] = np.nanmean(aligned(scores), axis=0)
    average = {"category": MACRO_AVERAGE, "texts": table.texts.sum(), **table[names].mean()}
    for name in names[1:]:
        gains = aligned([run.gains(name) for run in runs])
        p_values = [corrected_t_test(*gains[:, :, n]).p_value for n in range(len(table))]
        table[f"p_{name}"] = holm(np.array(p_values))
        average[f"p_{name}"] = gain_columns(gains)["p_value"]
    testable = (aligned([run.folds.testable() for run in runs]) == 1).all(axis=0)
    table["note"] = np.where(testable, "", "untestable: some fold has none of its texts")
    return pd.concat([table, pd.DataFrame([average | {"note": ""}])], ignore_index=True)


def grid_table(runs: Sequence[Run]) -> pd.DataFrame:
    """A row per variant, θ and l: macro-F on the test folds, pooled and fold by fold."""
    rows = []
    for variant in _variants(runs):
        name, on_test = variant.name, _test_scores(runs, variant.name)
        for index, outcome in reversed(list(enumerate(runs[0].candidates[name]))):
            per_fold = {
                f"seed_{run.seed}_" * (len(runs) > 1) + f"fold_{number}": np.nanmean(scores)
                for run in runs
                for number, scores in enumerate(
                    fold_f_scores(run.candidates[name][index].predicted, run.folds), 1
                )
            }
            rows.append(
                {
                    "variant": name,
                    "valid": variant.valid,
                    "theta": outcome.theta,
                    "l": outcome.l,
                    "replaced": _replaced(runs, name, index),
                    "macro_f": on_test[index],
                    "fold_sd": np.std(list(per_fold.values()), ddof=1),
                    **per_fold,
                }
            )
    return pd.DataFrame(rows)


def best_over_l(grid: pd.DataFrame) -> pd.DataFrame:
    """The paper's Figure 1: for each variant and θ, the row of `grid` with the best l."""
    return grid.loc[grid.groupby(["variant", "theta"], dropna=False, sort=False).macro_f.idxmax()]


def sensitivity_table(setups: Mapping[str, Sequence[Run]]) -> pd.DataFrame:
    """A row per named override: each variant's macro-F at one θ and l, and two gains."""
    return pd.DataFrame(
        {
            "override": name,
            **{variant.name: _macro_f(runs, variant.name) for variant in _variants(runs)},
            "replaced": _replaced(runs, "paper"),
            **gain_columns(run.gains("paper") for run in runs),
            "none_against_the_rest": _macro_f(runs, runs[0].baseline_of("per_category")),
            **gain_columns((run.gains("per_category") for run in runs), "per_category_gain"),
            "unconverged_fits": _unconverged(runs),
        }
        for name, runs in setups.items()
    )


def control_table(runs: Sequence[Run], controls: Sequence[str]) -> pd.DataFrame:
    """A row per control: its gain over no smoothing, and over `paper` at the same setting."""
    return pd.DataFrame(
        {
            "control": name,
            "macro_f": _macro_f(runs, name),
            **gain_columns(run.gains(name) for run in runs),
            "replaced": _replaced(runs, name),
            "none": _macro_f(runs, BASELINE),
            "paper": _macro_f(runs, "paper"),
            **gain_columns((run.gains(name, over="paper") for run in runs), "over_paper"),
        }
        for name in controls
    )
