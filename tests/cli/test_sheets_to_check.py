"""A checked sheet is somebody's afternoon: none of it is lost, and none of it misread."""

import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from made_up import LABELS, THEMES, survey, topical_corpus, write
from wordsmooth import ShortTextClassifier
from wordsmooth.classifier.checking.drawing import draw_rows
from wordsmooth.classifier.model.model import Model

TEXTS, TRUTH = topical_corpus(3000, seed=1)
TEXTS, TRUTH = TEXTS + ["no comment"] * 1000, TRUTH + [LABELS[2]] * 1000
LABEL_OF = dict(zip(TEXTS, TRUTH, strict=True))


def read(source):
    return pd.read_csv(source, keep_default_na=False)


@pytest.fixture
def filled(wordsmooth, topical):
    write("pile.csv", text=TEXTS)

    def fill(name, *flags, label=LABEL_OF.get):
        wordsmooth("review", topical, "pile.csv", "-o", name, *flags)
        sheet = read(name)
        sheet.assign(label=list(map(label, sheet.text))).to_csv(name, index=False)
        return read(name)

    return fill


@pytest.fixture
def shares(wordsmooth, topical):
    def count(*sheets, pile="pile.csv", flags=()):
        checked = [part for sheet in sheets for part in ("--checked", sheet)]
        table = read(io.StringIO(wordsmooth("shares", topical, pile, *checked, *flags).out))
        return table.set_index(table.label.str.lstrip("'")).drop(columns="label").loc[LABELS]

    return count


def holds(table):
    """Whether the truth is within three standard errors, so that chance fails no test."""
    actual = pd.Series(TRUTH).value_counts(normalize=True)[LABELS]
    return ((table.share - actual).abs() < 0.75 * (table.high - table.low)).all()


def test_a_filled_sheet_is_never_overwritten_and_an_empty_one_may_be(wordsmooth, topical, filled):
    before = filled("a.csv")
    assert "--after a.csv" in wordsmooth("review", topical, "pile.csv", "-o", "a.csv", status=2).err
    assert read("a.csv").equals(before)
    for rows in (5, 7):
        wordsmooth("review", topical, "pile.csv", "-o", "b.xlsx", "--rows", rows)
    sheet = openpyxl.load_workbook("b.xlsx").active
    assert sheet.max_row == 8
    assert sheet.column_dimensions["A"].width > 60
    assert sheet["A2"].alignment.wrap_text


def test_a_text_is_asked_once_and_later_sheets_draw_new_rows(filled, shares):
    first, second = filled("a.csv"), filled("b.csv", "--after", "a.csv")
    assert len({*first.text, *second.text}) == 400
    assert list(first.draw_copies[first.text == "no comment"]) == [1000]
    one, twice, both = shares("a.csv"), shares("a.csv", "a.csv"), shares("a.csv", "b.csv")
    pd.testing.assert_frame_equal(one, twice)
    assert holds(one) and holds(both)
    assert (both.high - both.low).mean() < 0.8 * (one.high - one.low).mean()


def test_a_sheet_for_a_precision_favours_surer_rows_and_still_counts_rightly(
    wordsmooth, topical, filled, shares
):
    sheet = filled("a.csv", "--precision", 0.95, "--rows", 400)
    chances = pd.to_numeric(sheet.probability_1).groupby(sheet.draw_chance).mean()
    assert chances.index[0] / chances.index[1] == pytest.approx(0.25, abs=0.03)
    assert chances.iloc[0] < chances.iloc[1]
    assert holds(shares("a.csv"))
    wordsmooth("calibrate", topical, "a.csv", "-o", "m")
    checked = ShortTextClassifier.load("m")
    answers = checked.predict(TEXTS[:3000], precision=0.95)
    labelled = np.not_equal(answers, None)
    assert np.mean(answers[labelled] == np.array(TRUTH[:3000])[labelled]) > 0.93
    assert checked.coverage(0.95) == pytest.approx(labelled.mean(), abs=0.08)


def test_rows_passed_over_widen_the_intervals_and_rows_not_reached_do_not(filled, shares):
    sheet = filled("a.csv", "--rows", 400)
    sheet.assign(label=sheet.label.where(sheet.index < 200)).to_csv("half.csv", index=False)
    sheet[:200].to_csv("cut.csv", index=False)
    pd.testing.assert_frame_equal(shares("half.csv"), shares("cut.csv"))
    hard = (sheet.label == LABELS[0]) & (sheet.index % 2 == 0)
    sheet.assign(label=sheet.label.mask(hard)).to_csv("hard.csv", index=False)
    assert holds(shares("hard.csv"))


@pytest.mark.parametrize(
    "texts", [topical_corpus(4000, seed=2)[0], TEXTS + topical_corpus(999, 2)[0]]
)
def test_a_sheet_from_another_pile_is_refused(wordsmooth, topical, filled, texts):
    filled("a.csv")
    other = write("other.csv", text=texts)
    assert (
        "another pile" in wordsmooth("shares", topical, other, "--checked", "a.csv", status=2).err
    )
    with pytest.raises(ValueError, match="another pile"):
        ShortTextClassifier.load(topical).shares(TEXTS[200:], (TEXTS[:200], TRUTH[:200]))


def test_a_sheet_without_a_record_of_its_draw_still_works(wordsmooth, topical, filled, shares):
    rows = np.random.default_rng(0).permutation(len(TEXTS))[:300]
    texts = [TEXTS[row] for row in rows]
    write(
        "old.csv",
        text=texts,
        label=list(map(LABEL_OF.get, texts)),
        **{f"{name}_{n}": "" for n in (1, 2, 3) for name in ("suggestion", "probability")},
        source_row=[f"pile.csv, line {row + 2}" for row in rows],
    )
    filled("new.csv", "--after", "old.csv")
    assert holds(shares("old.csv")) and holds(shares("old.csv", "new.csv"))
    assert "checked rows" in wordsmooth("calibrate", topical, "old.csv", "new.csv", "-o", "m").out


def test_the_piles_flags_do_not_reach_the_sheet(filled, shares):
    filled("a.csv")
    Path("bare.csv").write_text("".join(f"{n};{text}\n" for n, text in enumerate(TEXTS)))
    flags = "--no-header", "--separator", ";", "--text", "2"
    pd.testing.assert_frame_equal(shares("a.csv", pile="bare.csv", flags=flags), shares("a.csv"))


def test_suspects_correct_their_rows_under_append_and_are_no_sample(wordsmooth, topical):
    texts, labels = topical_corpus(600, seed=3)
    file = write("a.csv", text=texts, label=labels)
    wordsmooth("train", file, "-o", "m", "--suspects", "s.csv")
    sheet = read("s.csv")
    sheet.assign(label=sheet.suggestion_1).to_csv("s.csv", index=False)
    said = wordsmooth("train", file, "s.csv", "--append", "-o", "m")
    assert f"changes {len(sheet)} rows" in said.err
    assert "Trained on 600 rows" in said.out
    assert "were picked" in wordsmooth("calibrate", topical, "s.csv", "-o", "m2", status=2).err


@pytest.mark.parametrize("between", [", ", " ", "；", " and ", "/"])
def test_labels_typed_with_any_separator_mean_the_same(wordsmooth, between):
    texts, labels = survey(400, seed=0)
    areas = [" ".join(THEMES[name] for name in row) for row in labels]
    file = write("a.csv", text=texts, label=list(map(" ".join, labels)), area=areas)
    flags = "--label-separator", "space", "--parent", "area"
    wordsmooth("train", file, *flags, "-o", "m")
    answers = dict(zip(*survey(500, seed=1), strict=True))
    wordsmooth("review", "m", write("pile.csv", text=list(answers)), "-o", "s.csv")
    sheet, results = read("s.csv"), []
    for joiner in ("; ", between):
        typed = [joiner.join(answers[text]) or "none of these" for text in sheet.text]
        sheet.assign(label=typed).to_csv("s.csv", index=False)
        results.append(wordsmooth("shares", "m", "pile.csv", "--checked", "s.csv").out)
    assert results[0] == results[1]
    in_python = ShortTextClassifier.load("m").shares(
        list(answers), (sheet.text, [[t] for t in typed])
    )
    np.testing.assert_allclose(in_python.share, read(io.StringIO(results[0])).share, atol=1e-4)
    wordsmooth("train", "s.csv", file, *flags, "-o", "m2")
    again = ShortTextClassifier.load("m2")
    assert dict(zip(again.classes_, again.parents_, strict=True)) == THEMES


@given(st.lists(st.sampled_from("abcdefgh"), min_size=1), st.integers(1, 9), st.integers(1, 5))
def test_a_draw_has_distinct_texts_with_their_copies_whatever_the_batches(texts, count, size):
    def draw(size):
        batches = (texts[start : start + size] for start in range(0, len(texts), size))
        return draw_rows(((b, b, [()] * len(b), np.ones(len(b))) for b in batches), count, ["a"])

    drawn, rows = draw(size)
    assert (drawn, rows) == draw(len(texts))
    assert len({row.text for row in drawn}) == len(drawn) == min(count, len({*texts} - {"a"}))
    assert [row.copies for row in drawn] == [texts.count(row.text) for row in drawn]


def test_a_pile_in_many_batches_has_the_same_shares(topical, monkeypatch):
    def table():
        by, weights = np.arange(4000) // 1500, 1 + np.arange(4000) % 3
        checked = TEXTS[::20], TRUTH[::20]
        return ShortTextClassifier.load(topical).shares(TEXTS, checked, by=by, weights=weights)

    whole = table()
    monkeypatch.setattr(Model, "texts_at_once", 333)
    pd.testing.assert_frame_equal(table(), whole, atol=1e-6)
