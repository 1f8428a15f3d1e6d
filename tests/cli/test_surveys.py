"""Several labels, parents and shares, through the commands."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from made_up import THEMES, survey, two_level_corpus, write
from wordsmooth import ShortTextClassifier
from wordsmooth.classifier.model.prediction import Cutoff, Prediction
from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.cli.answer_columns import AnswerColumns
from wordsmooth.sheets.labels.reading import read_labelled
from wordsmooth.sheets.options import ReadOptions

TEXTS, LABELS = survey(400, seed=0)
NAMES = list(THEMES)


def table(output):
    return pd.read_csv(io.StringIO(output), keep_default_na=False)


def as_lines(name, lines):
    Path(name).write_text("\n".join(lines))
    return name


def as_marks(yes, no):
    return write("a.csv", text=TEXTS, **{n: [yes if n in r else no for r in LABELS] for n in NAMES})


def as_cells(cell):
    return write("a.csv", text=TEXTS, label=list(map(cell, LABELS)))


ROWS = list(zip(TEXTS, LABELS, strict=True))
FORMS = {
    "a list": lambda: [as_cells(" , ".join), "--label-separator", ","],
    "pandas' lists": lambda: [as_cells(str)],
    "1 and 0": lambda: [as_marks(1, 0), "--label-range", "price", "app"],
    "x": lambda: [as_marks("X", ""), *(part for n in NAMES for part in ("--label", n))],
    "yes and no": lambda: [as_marks("Yes", "no"), "--label-range", "2", "6"],
    "JSON": lambda: [as_lines("a.jsonl", [json.dumps({"text": t, "label": r}) for t, r in ROWS])],
    "fastText": lambda: [
        as_lines("a.txt", ["".join(f"__label__{n} " for n in r) + t for t, r in ROWS])
    ],
}


@pytest.mark.parametrize("form", FORMS)
def test_each_way_to_store_several_labels_gives_the_same_model(wordsmooth, form):
    wordsmooth("train", *FORMS[form](), "--blank-means-none", "-o", "m")
    expected = ShortTextClassifier().fit(TEXTS, LABELS).predict_proba(TEXTS)
    assert (ShortTextClassifier.load("m").predict_proba(TEXTS) == expected).all()


def test_a_row_with_no_label_is_unlabelled_and_train_says_so(wordsmooth):
    said = wordsmooth("train", as_cells(";".join), "--label-separator", ";", "-o", "m")
    assert f"took {LABELS.count([])} rows with no label as “unlabelled”" in said.err
    assert "--blank-means-none" in said.err
    assert f"and {LABELS.count([])} unlabelled texts" in said.out


def test_without_a_flag_train_names_the_one_to_use(wordsmooth):
    assert "--label-separator" in wordsmooth("train", as_cells("; ".join), "-o", "m", status=2).err
    assert "--label-range" in wordsmooth("train", as_marks(1, 0), "-o", "m", status=2).err


def test_a_stray_value_among_the_marks_is_named(tmp_path):
    file = write(tmp_path / "a.csv", text=["a", "b", "c"], one=[1, 0, "maybe"], two=[0, 1, 1])
    with pytest.raises(ValueError, match="line 4: “maybe” in the column one"):
        read_labelled([file], ReadOptions(label=("one", "two")), {})


def test_an_analyst_trains_checks_and_counts_a_survey(wordsmooth):
    areas = ["; ".join(sorted({THEMES[name] for name in row})) for row in LABELS]
    file = write("a.csv", answer=TEXTS, themes=list(map("; ".join, LABELS)), areas=areas)
    flags = "--label", "themes", "--label-separator", ";", "--parent", "areas", "--blank-means-none"
    assert "5 labels" in wordsmooth("train", file, *flags, "-o", "m").out
    assert "Accuracy of the parents" in wordsmooth("evaluate", "m", file, "--report", "r.html").out

    may, june = survey(1000, seed=1), survey(1000, seed=2, rates=(0.7, 0.1, 0.1, 0.2, 0.1))
    pile = write("pile.csv", month=["May"] * 1000 + ["<June>"] * 1000, answer=may[0] + june[0])
    labelled = table(wordsmooth("predict", "m", pile, "--label-columns", "--explain").out)
    for row in labelled.to_dict("records"):
        names = set(row["prediction"].split("; ")) - {""}
        assert names == {name for name in NAMES if row[name]}
        assert set(row["parent"].split("; ")) - {""} == {THEMES[name] for name in names}

    wordsmooth("review", "m", pile, "-o", "check.csv", "--rows", 400)
    sheet = pd.read_csv("check.csv")
    answer_of = dict(zip(may[0] + june[0], may[1] + june[1], strict=True))
    filled = ["; ".join(answer_of[text]).upper() or "none of these" for text in sheet.text]
    sheet.assign(label=filled).to_csv("check.csv", index=False)
    assert "400 checked rows" in wordsmooth("calibrate", "m", "check.csv", "-o", "m2").out
    assert (
        "800 rows with 5 labels" in wordsmooth("train", file, "check.csv", *flags, "-o", "m3").out
    )

    shares = table(wordsmooth("shares", "m2", pile, "--checked", "check.csv", "--by", "month").out)
    assert list(shares.columns[:5]) == ["month", "label", "share", "low", "high"]
    price = shares[shares.label == "price"].set_index("month")
    for month, (_, labels) in {"May": may, "<June>": june}.items():
        assert price.low[month] < sum("price" in row for row in labels) / 1000 < price.high[month]
    wordsmooth("shares", "m", pile, "--by", "month", "-o", "shares.html")
    page = Path("shares.html").read_text()
    assert "&lt;June&gt;" in page
    assert "<June>" not in page


def test_a_label_of_two_parents_names_its_own_beside_a_parent_that_stands_alone():
    task = Multilabel(["other", "fee", "other", "rate"], ["card", "card", "loan", "loan"])
    chances, yes = np.array([[0.9, 0, 0.4, 0.4], [0.9, 0, 0, 0]], np.float32), np.ones(2, bool)
    found = Prediction(task, chances, yes, np.ones(2), ~yes, ~yes, ~yes)
    labels, _, parents, _ = AnswerColumns(0, False, False, False).of(found, Cutoff(confidence=0.6))
    assert list(labels.cells) == ["card > other", "other"]
    assert list(parents.cells) == ["card; loan", "card"]


def test_a_row_with_only_a_parent_is_written_and_scored(wordsmooth):
    for seed, name in enumerate(["a.csv", "b.csv"]):
        write(
            name, **dict(zip(["text", "label", "area"], two_level_corpus(2000, seed), strict=True))
        )
    said = wordsmooth("train", "a.csv", "--parent", "area", "-o", "m")
    assert "a class under each: “other”" in said.err
    rows = table(wordsmooth("predict", "m", "b.csv", "--precision", 0.95).out)
    alone = rows[(rows.prediction == "") & (rows.parent != "")]
    assert len(alone) > 500
    assert (alone.parent_confidence > alone.confidence).all()
    scored = wordsmooth("evaluate", "m", "b.csv", "--precision", 0.95).out
    assert f"Those parents alone reach {(alone.parent == alone.area).mean():.1%}" in scored
