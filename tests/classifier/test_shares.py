import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from made_up import LABELS, THEMES, survey, topical_corpus
from wordsmooth import ShortTextClassifier
from wordsmooth.stats.shares import powered_shares, trust

TEXTS, TRUTH = map(np.array, topical_corpus(6000, seed=1))
# A pile in which one class has become far commoner.
KEPT = (LABELS[0] == TRUTH) | (np.arange(len(TRUTH)) % 5 == 0)


@pytest.fixture(scope="module")
def model():
    return ShortTextClassifier().fit(*topical_corpus(2000, seed=0))


def true_shares(table, labels):
    return np.array([np.mean(labels == label) for label in table.label])


@pytest.mark.parametrize(("noise", "bias"), [(0.3, 0.0), (0.3, 0.2), (10.0, 0.0)])
def test_checked_intervals_hold_95_times_in_100_however_bad_the_model(noise, bias):
    rng = np.random.default_rng(0)
    truth = (rng.random((5000, 3)) < [0.05, 0.3, 0.6]).astype(float)
    predicted = (truth + bias + noise * rng.normal(size=truth.shape)).clip(0, 1)
    held = []
    for _ in range(400):
        rows = rng.permutation(5000)[:300]
        pile = predicted * trust(truth[rows], predicted[rows])
        _, low, high = powered_shares(
            truth[rows], pile[rows], pile, 5000, np.ones(300), np.full(300, 0.06)
        )
        held.append((low <= truth.mean(axis=0)) & (truth.mean(axis=0) <= high))
    assert 0.93 <= np.mean(held) <= 0.975


@given(arrays(bool, (12, 2)), arrays(float, (30, 2), elements=st.floats(0, 1)), st.integers(1, 12))
def test_an_interval_holds_its_share_and_stays_within_0_and_1(truth, pile, count):
    share, low, high = powered_shares(
        truth[:count] * 1.0, pile[:count], pile, 30, np.ones(count), np.full(count, count / 30)
    )
    assert (np.diff([np.zeros(2), low, share, high, np.ones(2)], axis=0) >= -1e-9).all()


def test_changed_shares_are_found_where_counting_misses_them(model):
    table = model.shares(TEXTS[KEPT].tolist())
    actual = true_shares(table, TRUTH[KEPT])
    counted = true_shares(table, model.predict(TEXTS[KEPT].tolist()))
    assert np.abs(table.share - actual).sum() < np.abs(counted - actual).sum() * 2 / 3
    assert ((table.low < actual) & (actual < table.high)).all()
    assert table.share.sum() == pytest.approx(1)


def test_the_intervals_of_a_single_text_mostly_hold_its_0_or_1(model):
    tables = [model.shares([text]) for text in TEXTS[:40].tolist()]
    actual = map(true_shares, tables, TRUTH[:40])
    held = [(t.low <= a) & (a <= t.high) for t, a in zip(tables, actual, strict=True)]
    assert np.mean(held) > 0.85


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
    rows = [{*row, *map(THEMES.get, row)} for row in labels]
    actual = [np.mean([name in row for row in rows]) for name in table.label]
    assert list(table.level) == ["label"] * 5 + ["parent"] * 3
    np.testing.assert_allclose(table.share, actual, atol=0.03)
