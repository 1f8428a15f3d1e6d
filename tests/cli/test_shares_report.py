"""Weights, groups, differences and the forms of the report, as an analyst uses them."""

import datetime
import io
import zipfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from made_up import THEMES, survey, write
from wordsmooth import ShortTextClassifier
from wordsmooth.sheets.values.groups import are_waves, in_order, order_is_in_doubt
from wordsmooth.sheets.values.weights import Weights

EARLY, LATE = survey(1500, seed=1), survey(500, seed=2, rates=(0.7, 0.15, 0.3, 0.2, 0.06))
TEXTS, LABELS = EARLY[0] + LATE[0], EARLY[1] + LATE[1]
WAVES = ["28/01/2025"] * 1500 + ["03/02/2025"] * 500
SITES = np.where(np.arange(2000) % 20, "<big>", "=small")
WEIGHTS = np.random.default_rng(0).lognormal(0, 0.5, 2000).round(2)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "model"
    ShortTextClassifier().fit(*survey(1500, seed=0), parents=THEMES).save(path)
    return path


@pytest.fixture
def shares(wordsmooth, model):
    write("pile.csv", text=TEXTS, wave=WAVES, site=SITES, weight=WEIGHTS)

    def run(*flags, pile="pile.csv", status=0):
        done = wordsmooth("shares", model, pile, *flags, status=status)
        return pd.read_csv(io.StringIO(done.out)) if done.out and not status else done.err

    return run


@pytest.fixture
def sheet(wordsmooth, model, shares):
    wordsmooth("review", model, "pile.csv", "--by", "site", "--by", "wave", "-o", "check.csv")
    rows, answer = pd.read_csv("check.csv"), dict(zip(TEXTS, LABELS, strict=True))
    rows["label"] = ["; ".join(answer[text]) or "none of these" for text in rows.text]
    rows.to_csv("check.csv", index=False)
    return rows


def test_review_draws_enough_of_each_group_and_the_total_allows_for_that(sheet, shares):
    assert sorted(sheet.groupby(["site", "wave"]).size()) == [25, 58, 58, 59]
    table = shares("--checked", "check.csv").set_index("label")
    actual = np.mean(["price" in row for row in LABELS])
    assert table.low["price"] < actual < table.high["price"]
    assert set(table.checked) == {200}
    assert "half as wide, check about" in shares("--checked", "check.csv", "-o", "out.csv")


def test_crossed_groups_stand_in_order_beside_a_total_as_in_python(model, shares):
    table = shares("--by", "site", "--by", "WAVE", "--weight", "weight")
    price = table[table.label == "price"]
    assert list(price.wave) == ["28/01/2025", "03/02/2025"] * 2 + ["(total)"]
    assert list(price.base) == [1425, 475, 75, 25, 2000]
    by = {"site": SITES, "wave": WAVES}
    same = ShortTextClassifier.load(model).shares(TEXTS, by=by, weights=WEIGHTS)
    columns = ["share", "low", "high"]
    np.testing.assert_allclose(table[columns], same[columns], atol=1e-4)


def test_a_sample_has_wider_intervals_around_the_same_shares(sheet, shares):
    pile, sample = (shares("--checked", "check.csv", *flag) for flag in ([], ["--sample"]))
    assert pile.share.equals(sample.share)
    assert (sample.high - sample.low > pile.high - pile.low).all()


def test_without_checked_rows_every_form_says_that_it_only_counts(shares):
    said = shares("--by", "wave", "--differences", "changes.csv", "-o", "out.html")
    page = Path("out.html").read_text()
    assert "counts of the model's predictions" in said and "counts of a model's predictions" in page
    assert "95%" not in page and "▲" not in page
    assert pd.read_csv("changes.csv")[["low", "high", "p_value"]].isna().all(axis=None)


def test_only_the_real_change_is_found_and_marked(sheet, shares):
    shares(
        "--by", "wave", "--checked", "check.csv", "--differences", "changes.csv", "-o", "out.xlsx"
    )
    found = pd.read_csv("changes.csv").query("p_value < 0.05").set_index("label")
    assert set(found.index) == {"price", "cost"}
    assert found.low["price"] < 0.35 < found.high["price"]
    book = openpyxl.load_workbook("out.xlsx")
    assert book["Shares"]["C2"].number_format == "0.0%"
    rows = list(book["Summary"].rows)
    assert [cell.value for cell in rows[1]] == ["Base", 2000, 1500, 500]
    assert {row[0].value for row in rows if "▲" in row[3].number_format} == {"price", "cost"}
    assert "xl/charts/chart1.xml" in zipfile.ZipFile("out.xlsx").namelist()


def test_the_page_has_trends_and_typical_answers_as_text(sheet, shares):
    shares("--by", "site", "--by", "wave", "--checked", "check.csv", "-o", "out.html")
    page = Path("out.html").read_text()
    assert page.count("<polyline") == 2 * len(THEMES) and "&lt;big&gt;" in page
    assert "<big>" not in page and sum(f"“{text}”" in page for text in TEXTS) == 3 * len(THEMES)


def test_dates_of_a_workbook_and_decimal_commas_give_the_same_shares(shares):
    days = [datetime.datetime.strptime(wave, "%d/%m/%Y") for wave in WAVES]
    commas = [str(weight).replace(".", ",") for weight in WEIGHTS]
    pd.DataFrame({"text": TEXTS, "wave": days, "weight": commas}).to_excel("pile.xlsx", index=False)
    flags = "--by", "wave", "--weight", "weight"
    table = shares(*flags, pile="pile.xlsx")
    assert table.share.equals(shares(*flags).share)
    assert list(table.wave.unique()) == ["2025-01-28", "2025-02-03", "(total)"]


@pytest.mark.parametrize(
    ("weight", "message"),
    [("-1", "line 3"), ("nan", "line 3"), ("1,250", "thousands"), ("1.250", "thousands")],
)
def test_a_bad_weight_is_named_unless_its_row_is_no_answer(shares, weight, message):
    write("bad.csv", text=TEXTS[:2], weight=["950", weight])
    assert message in shares("--weight", "weight", pile="bad.csv", status=2)
    write("fine.csv", text=[TEXTS[0], "-99"], weight=["950", weight])
    assert set(shares("--weight", "weight", pile="fine.csv").base) == {1}


def test_rows_with_no_weight_are_left_out_and_counted(wordsmooth, model):
    write("some.csv", text=TEXTS[:50], weight=["", " ", *WEIGHTS[2:50]])
    write("rest.csv", text=TEXTS[2:50], weight=WEIGHTS[2:50])
    some, rest = (wordsmooth("shares", model, f, "--weight", 2) for f in ("some.csv", "rest.csv"))
    assert some.out == rest.out and "2 rows with no weight" in some.err


@given(st.lists(st.integers(0, 10**9), max_size=8), st.sampled_from([",.", ".,", " ,", "'."]))
def test_weights_read_the_same_however_their_thousands_are_marked(cents, marks):
    amounts = [1250, *(amount / 100 for amount in cents), 0.5]
    typed = [f"{amount:,}".translate(str.maketrans(",.", marks)) for amount in amounts]
    weights = Weights(SimpleNamespace(where=str), typed)
    assert [weights.of(0, cell) for cell in typed] == amounts
    weights.finish()


def test_a_weight_is_refused_if_a_later_one_shows_that_it_was_misread():
    weights = Weights(SimpleNamespace(where=str), ["1,250"])
    assert [weights.of(0, cell) for cell in ("1,250", "2,500.25")] == [1.25, 2500.25]
    with pytest.raises(ValueError, match="1,250"):
        weights.finish()


@pytest.mark.parametrize(
    ("values", "in_doubt"),
    [
        (["Nov-25", "Dec-25", "Jan-26"], True),
        (["Q3 FY25", "Q4 FY25", "Q1 FY26"], True),
        (["Nov", "Dec", "Jan"], True),
        (["Spring 2025", "Autumn 2025"], True),
        (["Baseline", "Midline", "Endline"], True),
        (["Wave One", "Wave Two", "Wave Three"], True),
        (["Mar", "Jan", "Apr", "Feb"], False),
        (["Jan 2026", "Nov 2025"], False),
        (["Wave 3", "Wave 1", "Wave 2"], False),
        (["3", "1", "2"], False),
        (["post", "pre"], False),
    ],
)
def test_waves_keep_the_order_of_the_file_only_where_their_names_leave_it_open(
    wordsmooth, model, values, in_doubt
):
    assert order_is_in_doubt("wave", values) == in_doubt
    write("waves.csv", text=TEXTS[: len(values)], wave=values)
    done = wordsmooth("shares", model, "waves.csv", "--by", "wave")
    shown = list(pd.read_csv(io.StringIO(done.out), dtype=str).wave.unique()[:-1])
    assert shown == (values if in_doubt else in_order(values))
    assert (", ".join(values) in done.err) == in_doubt


def test_differences_need_groups_and_a_file_of_their_own(shares):
    assert "needs --by" in shares("--differences", "d.csv", status=2)
    assert "both" in shares("--by", "wave", "--differences", "d.csv", "-o", "d.csv", status=2)


@pytest.mark.parametrize(
    ("name", "values", "waves"),
    [
        ("when", ["Jan", "Feb", "Mar"], True),
        ("when", ["Q4 2024", "Q1 2025"], True),
        ("wave", ["2", "10"], True),
        ("phase", ["pre", "post"], True),
        ("region", ["2", "10"], False),
        ("age", ["18-24", "25-34"], False),
        ("grade", ["1-2", "3-4"], False),
        ("site", ["North", "south"], False),
    ],
)
def test_groups_are_ordered_and_only_times_get_trends(name, values, waves):
    assert in_order(values[::-1]) == values
    assert are_waves(name, values) == waves
