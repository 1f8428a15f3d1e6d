import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from made_up import LABELS, THEMES, survey, topical_corpus
from wordsmooth import ShortTextClassifier
from wordsmooth.benchmark.shares import ShareTrials

TEXTS, TRUTH = map(np.array, topical_corpus(6000, seed=1))
# A pile in which one class has become far commoner.
KEPT = (LABELS[0] == TRUTH) | (np.arange(len(TRUTH)) % 5 == 0)


@pytest.fixture(scope="module")
def model():
    return ShortTextClassifier().fit(*topical_corpus(2000, seed=0))


def true_shares(table, labels):
    return np.array([np.mean(labels == label) for label in table.label])


def test_without_checked_rows_a_share_is_the_weighted_count_of_the_predictions(model):
    weights, by = np.random.default_rng(0).lognormal(size=len(TEXTS)), np.where(KEPT, "a", "b")
    table, predicted = model.shares(TEXTS, by=by, weights=weights), model.predict(TEXTS)
    for group, rows in {"a": KEPT, "b": ~KEPT, "(total)": slice(None)}.items():
        counted = np.average(predicted[rows, None] == model.classes_, 0, weights[rows])
        np.testing.assert_allclose(table.share[table.group == group], counted)
    changes = model.differences(TEXTS, by=by, weights=weights)
    np.testing.assert_allclose(
        changes.difference, np.subtract(*table.share.to_numpy().reshape(3, 4)[1::-1])
    )
    assert table[["low", "high"]].isna().all(axis=None)
    assert changes[["low", "high", "p_value"]].isna().all(axis=None)


def test_checked_rows_find_changed_shares_where_counting_misses_them(model):
    texts, labels = TEXTS[KEPT], TRUTH[KEPT]
    counted, table = model.shares(texts), model.shares(texts, (texts[:400], labels[:400]))
    actual = true_shares(table, labels)
    assert np.abs(table.share - actual).sum() < np.abs(counted.share - actual).sum() / 2
    assert ((table.low < actual) & (actual < table.high)).all()


def test_checked_rows_reveal_a_class_that_the_model_lacks(model):
    labels = np.where(np.arange(len(TRUTH)) % 4 == 0, "new", TRUTH)
    table = model.shares(TEXTS.tolist(), checked=(TEXTS[:400].tolist(), labels[:400]))
    actual = true_shares(table, labels)
    assert list(table.label) == [*model.classes_, "new"]
    assert ((table.low < actual) & (actual < table.high)).all()


def test_a_model_that_trained_on_the_checked_rows_cannot_narrow_the_intervals():
    checked = TEXTS[:300].tolist(), TRUTH[:300]
    table = ShortTextClassifier().fit(*checked).shares(TEXTS.tolist(), checked)
    np.testing.assert_allclose(table.share, true_shares(table, TRUTH[:300]))
    assert (table.high - table.low).min() > 0.08


@pytest.mark.parametrize("checked", [0, 400])
def test_several_labels_and_their_parents_each_get_a_share(checked):
    model = ShortTextClassifier().fit(*survey(1500, seed=0), parents=THEMES)
    texts, labels = survey(3000, seed=1, rates=(0.1, 0.4, 0.3, 0.2, 0.2))
    table = model.shares(texts, (texts[:checked], labels[:checked]) if checked else None)
    rows = [{*row, *map(THEMES.get, row)} for row in (labels if checked else model.predict(texts))]
    actual = [np.mean([name in row for row in rows]) for name in table.label]
    assert list(table.level) == ["label"] * 5 + ["parent"] * 3
    np.testing.assert_allclose(table.share, actual, atol=0.03 if checked else 1e-9)


def test_a_weighted_total_is_its_groups_by_their_weight_and_not_by_their_rows(model):
    # The small group is the heavy one, and the model is wrong on all of it.
    small, checked = np.arange(3000) % 10 == 0, np.arange(3000) < 500
    labels = np.where(small, "new", TRUTH[:3000])
    known = TEXTS[:3000][checked], labels[checked]
    table = model.shares(TEXTS[:3000], known, by=small, weights=np.where(small, 27, 1))
    total = table.share.to_numpy().reshape(3, -1)[-1]
    np.testing.assert_allclose(total[:-1], 0.25 / 4, atol=0.07)
    assert total[-1] == pytest.approx(0.75, abs=0.02)


def test_on_fully_checked_rows_weighted_shares_have_the_linearised_error(model):
    first = np.unique(TEXTS[:3000], return_index=True)[1]
    texts, labels = TEXTS[first], TRUTH[first]
    weights = np.random.default_rng(0).lognormal(size=len(texts)) * (1 + 2 * (labels == LABELS[0]))
    table = model.shares(texts, (texts, labels), weights=weights)
    marks = labels[:, None] == table.label.to_numpy()
    share = np.average(marks, axis=0, weights=weights)
    error = np.sqrt(weights**2 @ (marks - share) ** 2) / weights.sum()
    np.testing.assert_allclose(table.share, share)
    np.testing.assert_allclose(table.high - table.low, 2 * 1.96 * error, rtol=0.03)
    exact = model.shares(texts, (texts, labels))
    np.testing.assert_allclose(exact.low, exact.high, atol=1e-6)


def test_weights_groups_and_sampling_together_hold(model):
    trials = ShareTrials(model, TEXTS[:1500].tolist(), TRUTH[:1500], np.random.default_rng(0))
    found = trials.means(draws=25)
    assert 0.92 <= found["survey_holds"] <= 0.99 and 0.92 <= found["checked_holds"] <= 0.99
    assert found["changes_found"] >= found["changes_found_by_intervals"] > 0


def test_at_most_one_calm_pile_in_twenty_raises_a_false_alarm(model):
    rng, alarms = np.random.default_rng(0), []
    for _ in range(200):
        rows = rng.permutation(len(TEXTS))[:600]
        checked = TEXTS[rows[:300]], TRUTH[rows[:300]]
        alarms.append(model.differences(TEXTS[rows], checked, by=rows % 2).p_value.min() < 0.05)
    assert 0 < np.mean(alarms) <= 0.05


def test_differences_compare_the_last_column_within_the_others(model):
    rows = np.flatnonzero(KEPT | (np.arange(len(KEPT)) % 4 != 3))
    by = pd.DataFrame({"site": np.where(rows % 2, "b", "a"), "wave": 9 + rows % 4 // 2})
    known = TEXTS[rows][:600], TRUTH[rows][:600]
    table, shares = (f(TEXTS[rows], known, by=by) for f in (model.differences, model.shares))
    assert list(table) == [
        "site",
        "label",
        "first",
        "second",
        "difference",
        "low",
        "high",
        "p_value",
        "detectable",
    ]
    assert set(zip(table["first"], table["second"], strict=True)) == {("9", "10")}
    real = table[table.p_value < 0.05]
    assert set(real.site) == {"b"} and real.set_index("label").low[LABELS[0]] > 0
    share = shares.set_index(["site", "wave", "label"]).share
    assert real.difference.max() == share["b", "10", LABELS[0]] - share["b", "9", LABELS[0]]
    assert shares.base.iloc[-1] == len(rows) == shares.base.sum() / len(LABELS) / 2


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 2), st.floats(0.01, 50)), min_size=1))
def test_any_small_pile_gets_shares_inside_their_intervals(model, rows):
    picked, groups, weights = map(list, zip(*rows, strict=True))
    for known in None, (TEXTS[picked[:3]], TRUTH[picked[:3]]):
        table = model.shares(TEXTS[picked], known, by=groups, weights=weights)
        assert not ((table.low > table.share + 1e-9) | (table.share > table.high + 1e-9)).any()
        np.testing.assert_allclose(table.groupby("group").share.sum(), 1)


@pytest.mark.parametrize("bad", [-1, float("nan"), "2"])
def test_a_bad_weight_is_named(model, bad):
    with pytest.raises(ValueError, match="index 1"):
        model.shares(TEXTS[:2], weights=[1, bad])
