"""The path from probabilities to accepted labels, on numbers that can be followed by hand."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from wordsmooth.arrays.matrices import one_hot
from wordsmooth.classifier.checking import shift
from wordsmooth.classifier.checking.curves import (
    RISK,
    checked_curve,
    held_out_thresholds,
    precision_curve,
)
from wordsmooth.classifier.checking.thresholds import tallied_cutoff, widest_cutoff
from wordsmooth.classifier.model.columns import suggestion_columns
from wordsmooth.classifier.model.prediction import Cutoff, Prediction
from wordsmooth.classifier.model.thresholds import PrecisionCurve, Thresholds
from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.classifier.tasks.single_label import SingleLabel

TASK = SingleLabel(["a", "b", "c"], ["p", "p", "q"])
# Of 2,000 labels in five equal bands, those up to each are right 99, 97, 94, 90.5 and 82% of the
# time.
CURVE = PrecisionCurve(
    acceptance=np.array([0.95, 0.85, 0.75, 0.65, 0.55]),
    accepted=np.arange(400.0, 2001, 400),
    right=np.array([396.0, 776, 1128, 1448, 1640]),
    out_of_scope=np.array([0.01, 0.05, 0.15, 0.3, 0.6]),
)


def prediction(rows, task=TASK, **flags):
    count = len(rows)
    given = {"known": [True], "closeness": [1.0], "duplicate": [False], "seen": [False]} | flags
    given["unchecked"] = [False]
    arrays = {name: np.resize(values, count) for name, values in given.items()}
    return Prediction(task, np.array(rows, np.float32), **arrays, familiar_from=0.5)


def pile(bands, out_of_scope=0):
    return CURVE.tally(np.repeat([*CURVE.acceptance, 0.3], [*bands, out_of_scope]))


def test_each_text_gets_its_label_or_the_reason_for_none():
    found = prediction(
        [[0.875, 0.125, 0], [0.75, 0.25, 0], [0.625, 0.375, 0]] + [[0, 0.125, 0.875]] * 3,
        closeness=[1, 1, 1, 0.5, 1, 1],
        known=[True] * 4 + [False, True],
        duplicate=[False] * 5 + [True],
    )
    cutoff = Cutoff(acceptance=0.75, precision=0.9)
    assert list(found.answers(found.labels(cutoff))) == ["a", "a", None, None, None, None]
    assert list(found.reasons(cutoff)) == [
        None,
        None,
        "unsure",
        "unfamiliar",
        "nothing known",
        "unsure",
    ]
    assert list(found.accepted(Cutoff(confidence=0.875))) == [True, False, False, True, False, True]
    assert list(found.accepted(Cutoff(acceptance=np.inf, precision=0.8))) == [False] * 5 + [True]


def test_a_parent_stands_alone_only_above_its_own_cutoff():
    found = prediction([[0.5, 0.4375, 0.0625], [0.5, 0.25, 0.25], [0.125, 0, 0.875]])
    cutoff = Cutoff(acceptance=0.8, precision=0.9, parent_acceptance=0.9)
    assert list(found.upper.answers(found.parents(cutoff))) == ["p", None, "q"]
    assert list(found.upper.answers(found.parents(None))) == ["p", "p", "q"]


def test_several_labels_follow_their_own_cutoffs_with_the_likeliest_first():
    task = Multilabel(["a", "b", "c"], cutoffs=[0.25, 0.5, 0.75])
    found = prediction([[0.25, 0.875, 0.625], [0.125, 0.25, 0.75]], task)
    assert found.answers(found.labels(None)) == [["b", "a"], ["c"]]
    assert found.answers(found.labels(Cutoff(acceptance=0.8))) == [["b"], []]
    columns = suggestion_columns(replace(found, known=np.array([True, False])), 2)
    assert [list(c.cells) for c in columns] == [[cell, None] for cell in ("b", 0.875, "c", 0.625)]


@pytest.mark.parametrize(
    ("precision", "acceptance", "coverage"),
    [(0.8, 0.55, 1), (0.9, 0.65, 0.8), (0.91, 0.75, 0.6), (0.96, 0.85, 0.4), (0.985, np.inf, 0)],
)
def test_a_pile_like_the_held_out_rows_gets_their_cutoff(precision, acceptance, coverage):
    for tally in None, pile([200] * 5):
        cutoff = tallied_cutoff(Thresholds(CURVE), precision, tally)
        assert (cutoff.acceptance, cutoff.coverage, cutoff.shifted) == (acceptance, coverage, False)


@pytest.mark.parametrize(("texts", "coverage"), [(1, 0.4), (100, 0.6), (300, 0.8)])
def test_caution_fades_as_a_pile_grows(texts, coverage):
    tally = CURVE.tally(np.resize(CURVE.acceptance, texts))
    assert tallied_cutoff(Thresholds(CURVE), 0.9, tally).coverage == coverage
    assert tallied_cutoff(Thresholds(replace(CURVE, out_of_scope=None)), 0.9, tally).coverage == 0.8


def test_few_held_out_rows_assume_that_a_single_text_is_likely_out_of_scope():
    few = replace(CURVE, accepted=CURVE.accepted / 4, right=CURVE.right / 4)
    assert [widest_cutoff(curve, 0.85, caution=1).coverage for curve in (few, CURVE)] == [0, 0.4]


def test_out_of_scope_texts_raise_the_cutoff_unless_rows_were_checked():
    mixed = pile([210, 240, 300, 350, 500], out_of_scope=400)
    cutoff = widest_cutoff(CURVE, 0.8, mixed)
    assert cutoff.shifted and cutoff.acceptance == 0.85
    assert widest_cutoff(replace(CURVE, source="checked"), 0.8, mixed).acceptance == 0.55
    assert not widest_cutoff(CURVE, 0.8, pile([18, 20, 20, 20, 22])).shifted


@given(st.lists(st.tuples(st.sampled_from([0.2, 0.6, 0.7, 0.9]), st.booleans()), min_size=1))
def test_a_curve_counts_what_each_cutoff_passes(rows):
    scores, right = map(np.array, zip(*rows, strict=True))
    curve = precision_curve(scores, right)
    assert list(curve.acceptance) == sorted(set(scores), reverse=True)
    assert list(curve.right) == [right[scores >= least].sum() for least in curve.acceptance]
    assert list(curve.tally(scores)) == [*curve.accepted, len(rows)]


@given(st.integers(1, 300), st.floats(0, 1), st.floats(0.1, 50))
def test_with_equal_weights_the_bound_on_checked_rows_is_clopper_and_pearsons(rows, share, weight):
    right = round(share * rows)
    curve = checked_curve(np.ones(rows), np.arange(rows) < right, np.full(rows, weight), weight)
    low = binomtest(right, rows, alternative="greater").proportion_ci(1 - RISK).low
    assert curve.assured[0] == pytest.approx(
        min(right / rows, 1 - (1 - low) / 1.2, low + 0.02), abs=1e-6
    )


def test_a_checked_curve_follows_the_rows_and_their_weights():
    rng = np.random.default_rng(0)
    scores = rng.uniform(0.5, 1, 4000)
    right, ones = rng.random(4000) < scores, np.ones(4000)

    def cutoff(right, weights):
        return widest_cutoff(checked_curve(scores, right, weights, weights.max()), 0.9)

    assert cutoff(right, ones).acceptance == pytest.approx(0.81, abs=0.03)
    assert cutoff(right, 1 + 9 * (scores > 0.9)).acceptance < 0.65
    assert cutoff(right & (rng.random(4000) < 0.8), ones).coverage < 0.02


def test_light_rows_cannot_vouch_for_a_heavy_group_that_has_no_row_among_them():
    scores, right = np.repeat([0.9, 0.6], [100, 50]), np.arange(150) < 100
    for heavy, acceptance in (1.0, 0.9), (40.0, np.inf):
        curve = checked_curve(scores, right, np.where(right, 1, heavy), heavy)
        assert widest_cutoff(curve, 0.9).acceptance == acceptance


def test_the_parents_cutoff_comes_from_the_rows_that_got_no_label():
    rows = np.repeat(
        [[0.96, 0.02, 0.02], [0.46, 0.44, 0.1], [0.36, 0.34, 0.3]], [3000, 500, 500], 0
    )
    truth = one_hot(np.repeat([0, 0, 1, 0, 2], [3000, 250, 250, 250, 250]), 3)
    found = prediction(rows)
    thresholds = held_out_thresholds(found, truth, np.ones(4000))
    for tally in None, thresholds.tally(found):
        cutoff = tallied_cutoff(thresholds, 0.95, tally)
        assert (cutoff.acceptance, cutoff.parent_acceptance) == pytest.approx((0.96, 0.9))


@pytest.mark.parametrize(("surest", "unlike"), [(135, False), (115, True)])
def test_a_pile_is_unlike_from_three_standard_errors(surest, unlike):
    few = np.array([400.0, 2000])
    curve = PrecisionCurve(np.array([0.9, 0.6]), 2 * few, 2 * few)
    tally = curve.tally(np.repeat([0.9, 0.6], [surest, 800 - surest]))
    assert shift.is_clear(curve, tally) == unlike


def test_out_of_scope_texts_pass_by_their_share():
    found = prediction(np.repeat([[0.9, 0.1, 0], [0.6, 0.4, 0]], 50, 0), SingleLabel([*"abc"]))
    out_of_scope = prediction(
        np.repeat([[0.95, 0.05, 0], [0.7, 0.3, 0], [0.4, 0.3, 0.3]], [1, 2, 7], 0)
    )
    truth = one_hot(np.zeros(100, int), 3)
    curve = held_out_thresholds(found, truth, np.ones(100), out_of_scope).labels
    np.testing.assert_allclose(curve.out_of_scope, [0.1, 0.3])
