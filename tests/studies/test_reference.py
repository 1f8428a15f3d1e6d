"""The default run, made by `make`, against the committed reference results."""

import pandas as pd
import pytest

from project import ROOT
from wordsmooth.reporting.tables import read_table

pytestmark = pytest.mark.system


# Clusters differ between processors, and a Reuters category can have under ten test texts.
# docs/results.md states these tolerances.
@pytest.mark.parametrize(
    ("table", "keys", "score", "tolerance"),
    [
        ("reuters/smoothing/by_seed", ["variant"], "macro_f", 0.04),
        ("reuters/smoothing/noun_overlap", ["kind", "repeat"], "overlap", 0.005),
        ("reuters/learning_curves/by_seed", ["variant", "labelled_texts"], "macro_f", 0.04),
        ("reuters/comparison/by_seed", ["method"], "accuracy", 0.02),
        ("newsgroups_plain/word2vec/category_sets", ["members", "technique"], "accuracy", 0.03),
    ],
)
def test_the_default_run_matches_the_reference_at_its_seed(table, keys, score, tolerance):
    ours, reference = (
        read_table(ROOT / folder / f"{table}.csv").query("seed == 0").set_index(keys)[score]
        for folder in ("results", "results/reference")
    )
    pd.testing.assert_series_equal(ours, reference, rtol=0, atol=tolerance)


def test_the_default_run_shows_the_same_effects_as_the_reference():
    """One setting's gain on Reuters is noisy, so this compares seed 0's mean over the grid."""

    def mean_gains(folder):
        grid = read_table(ROOT / folder / "reuters/smoothing/grid.csv")
        folds = grid.filter(regex=r"^(seed_0_)?fold_\d")
        means = folds.mean(axis=1).groupby(grid.variant).mean()
        return means.drop("none") - means["none"]

    ours, reference = mean_gains("results"), mean_gains("results/reference")
    pd.testing.assert_series_equal(ours, reference, rtol=0, atol=0.012)
    assert ours["paper"] < -0.02 < 0.01 < ours["leaky"]
