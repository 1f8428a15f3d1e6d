import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest, false_discovery_control

from wordsmooth.stats.shares import mean_error, trust
from wordsmooth.stats.significance import benjamini_hochberg

SIZE, CHECKED = 20_000, 200


def powered(truth, predicted, rows):
    weight, count = trust(truth[rows], predicted[rows]), len(rows)
    errors, rest = truth[rows] - weight * predicted[rows], (SIZE - count) / SIZE
    found, _ = mean_error(errors, weight, np.full(count, rest / count), rest / SIZE)
    return found._replace(
        share=found.share + weight * predicted.mean(axis=0) + errors.sum(axis=0) / SIZE
    )


@pytest.mark.parametrize("share", [0.003, 0.02, 0.3])
@pytest.mark.parametrize(
    ("missed", "added"), [(0, 0), (0.02, 0), (0, 0.01), (0.3, 0.1), (0.5, 0.5)]
)
def test_intervals_hold_for_rare_labels_and_for_good_and_bad_models(share, missed, added):
    rng = np.random.default_rng(0)
    truth = (rng.random((SIZE, 4)) < share).astype(float)
    predicted = np.where(rng.random(truth.shape) < np.where(truth, missed, added), 1 - truth, truth)
    held, wider, actual = [], [], truth.mean(axis=0)
    for _ in range(150):
        rows = rng.integers(SIZE, size=CHECKED)
        found, alone = (powered(truth, some, rows) for some in (predicted, 0 * truth))
        held.append((found.low <= actual) & (actual <= found.high))
        wider.append((found.high - found.low) / (alone.high - alone.low))
    assert np.mean(held) >= 0.925
    assert np.mean(wider) < 1.05 and np.max(wider) < 1.4


@pytest.mark.parametrize("hits", [0, 1, 20, 100, 200])
def test_without_a_useful_model_the_interval_is_wilsons(hits):
    truth = (np.arange(SIZE) < hits)[:, None] * 1.0
    found = powered(truth, 0 * truth, np.arange(CHECKED))
    wilson = binomtest(hits, CHECKED).proportion_ci(method="wilson")
    np.testing.assert_allclose([found.low[0], found.high[0]], wilson, atol=0.001)


@given(st.lists(st.floats(0, 1), min_size=1))
def test_false_discoveries_are_controlled_as_scipy_does(p_values):
    adjusted = benjamini_hochberg(np.array([*p_values, np.nan]))
    np.testing.assert_allclose(adjusted[:-1], false_discovery_control(p_values), atol=1e-12)
    assert np.isnan(adjusted[-1])
