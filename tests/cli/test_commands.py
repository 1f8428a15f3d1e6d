import csv
import io
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from made_up import TICKETS, topical_corpus
from wordsmooth import ShortTextClassifier
from wordsmooth.cli import piles

MODEL = Path(__file__).parents[1] / "data" / "format-3-one-label.model"
PILE = "id,text\n007,printer is stuck\n008,\n009,ʘʘʘ ʭʭʭ\n010,=1+1\n-5,password lost\n"


def write(name, rows):
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return name


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def pile(wordsmooth):
    Path("my pile é.csv").write_text(PILE)
    return "my pile é.csv"


def test_train_says_what_it_read_and_how_far_to_trust_it(wordsmooth):
    rows = [
        ("text", "label"),
        *TICKETS,
        ("", "account"),
        ("not yet", ""),
        ("a refund", "\x1b[2Jbill"),
    ]
    Path("more.txt").write_text("one more, please\nand another\n")
    result = wordsmooth("train", write("a.csv", rows), "--unlabelled", "more.txt", "-o", "new é/m")
    assert "Trained on 13 rows in 3 classes, and 3 unlabelled texts." in result.out
    for part in (
        "Expected accuracy",
        "--time COL",
        "At 90% precision",
        "At 95%",
        "Weakest classes",
    ):
        assert part in result.out
    assert r"cannot be scored for want of rows: “\x1b[2Jbill”" in result.out
    assert "dropped 1 row" in result.err
    assert len(ShortTextClassifier.load("new é/m").classes_) == 3


@pytest.mark.parametrize(
    ("flag", "assumes"), [("--time", "latest rows"), ("--group", "new groups")]
)
def test_time_and_group_change_what_the_estimate_assumes(wordsmooth, flag, assumes):
    rows = [(*row, f"2024-01-{n % 6 + 1:02}") for n, row in enumerate(TICKETS)]
    file = write("a.csv", [("text", "label", "day"), *rows])
    assert assumes in wordsmooth("train", file, flag, "day", "-o", "m").out


def test_the_model_remembers_its_text_columns(wordsmooth):
    rows = [(*text.split(" ", 1), "some other words", label) for text, label in TICKETS]
    file = write("a.csv", [("start", "rest", "note", "team"), *rows])
    wordsmooth("train", file, "--text", "start", "--text", "rest", "--label", "team", "-o", "m")
    pile = write("b.csv", [("Rest", "text", "Start"), ("gone", "printer printer", "password")])
    assert rows_of(wordsmooth("predict", "m", pile).out)[0]["prediction"] == "account"
    assert "Accuracy on 12 texts: 100.0%" in wordsmooth("evaluate", "m", file).out
    partial = write("c.csv", [("id", "rest"), (1, "is gone")])
    assert "before, it was start and rest" in wordsmooth("predict", "m", partial, status=2).err


def test_predict_keeps_every_row_and_gives_no_label_to_the_unknown(wordsmooth, pile):
    rows = rows_of(wordsmooth("predict", MODEL, pile).out)
    assert [(r["id"], r["text"], r["prediction"]) for r in rows] == [
        ("007", "printer is stuck", "hardware"),
        ("008", "", ""),
        ("009", "ʘʘʘ ʭʭʭ", ""),
        ("010", "'=1+1", ""),
        ("-5", "password lost", "account"),
    ]
    assert [bool(row["confidence"]) for row in rows] == [True, False, False, False, True]


def test_a_formula_is_a_text_cell_in_a_workbook_and_verbatim_in_json(wordsmooth, pile):
    for name in ("out.xlsx", "out.jsonl"):
        wordsmooth("predict", MODEL, pile, "-o", name)
    sheet = openpyxl.load_workbook("out.xlsx").active
    assert (sheet["B5"].value, sheet["B5"].data_type, sheet["A2"].value) == ("=1+1", "s", "007")
    record = json.loads(Path("out.jsonl").read_text().splitlines()[3])
    assert record == {"id": "010", "text": "=1+1", "prediction": None, "confidence": None}


def test_existing_columns_are_never_overwritten(wordsmooth):
    file = write("a.csv", [("text", "Prediction"), ("printer", "mine")])
    (row,) = rows_of(wordsmooth("predict", MODEL, file).out)
    assert (row["Prediction"], row["prediction_2"]) == ("mine", "hardware")


def test_an_abstained_row_still_shows_its_suggestions(wordsmooth, topical, monkeypatch):
    texts = topical_corpus(300, seed=1)[0]
    file = write("a.csv", [["text"], *zip(texts)])
    result = wordsmooth("predict", topical, file, "--precision", 0.95, "--explain")
    rows = rows_of(result.out)
    abstained = [row for row in rows if not row["prediction"]]
    assert 50 < len(abstained) < 250
    assert all(
        row["suggestion_3"] and row["probability_1"] == row["confidence"] for row in abstained
    )
    assert re.search(
        rf"Labelled {300 - len(abstained)} of 300 rows .*\d+% was expected", result.err
    )
    total = sum(float(part.split()[-1]) for part in rows[0]["explanation"].split("; "))
    assert total == pytest.approx(
        ShortTextClassifier.load(topical).explain(texts[:1])[0].score, abs=0.05
    )
    monkeypatch.setattr(piles, "_CELLS", 7)
    in_batches = rows_of(wordsmooth("predict", topical, file, "--precision", 0.95).out)
    assert [r["prediction"] for r in in_batches] == [r["prediction"] for r in rows]


@pytest.mark.parametrize("flags", [["--explain"], ["--precision", 0.9, "-o", "out.jsonl"]])
def test_several_processes_write_what_one_does(wordsmooth, topical, monkeypatch, flags):
    monkeypatch.setattr(piles, "_CELLS", 40)
    file = write("a.csv", [["text"], *zip(topical_corpus(300, seed=1)[0])])
    outputs = []
    for jobs in (1, 2):
        result = wordsmooth("predict", topical, file, "--jobs", jobs, *flags)
        outputs.append((result.out or Path("out.jsonl").read_text(), result.err))
    assert outputs[0] == outputs[1]
    assert outputs[0][0].count("\n") >= 300


def test_evaluate_scores_classes_and_names_texts_seen_in_training(wordsmooth, topical):
    texts, labels = topical_corpus(1000, seed=1)
    rows = [("text", "label"), *zip(texts, labels, strict=True)]
    rows += [*zip(*topical_corpus(2000, seed=0), strict=True)][:7]
    rows += [("<script>" + " ".join([texts[0]] * 3), "never seen")]
    result = wordsmooth(
        "evaluate", topical, write("a.csv", rows), "--precision", 0.9, "--report", "r.html"
    )
    expected = ShortTextClassifier.load(topical).score(*zip(*rows[1:], strict=True))
    assert f"Accuracy on 1,008 texts: {expected:.1%}" in result.out
    assert "7 of these texts were also in training" in result.out
    assert re.search(r"reaches (8[7-9]|9[0-3])\.\d% \(95% interval", result.out)
    assert re.search(r"(?m)^NA +\d+ +\d+( +0\.\d+){3} +\d+( +0\.\d+){3}$", result.out)
    page = Path("r.html").read_text()
    for heading in ("Confusion matrix", "against coverage", "worst errors", "Likely mislabelled"):
        assert heading in page
    assert "&lt;b&gt;$x_1$" in page
    assert "<script>" not in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["predict", MODEL, "a.csv", "-o", "./a.csv"], "also an input"),
        (["predict", MODEL, "a.csv", "-o", "link.csv"], "also an input"),
        (["train", "a.csv", "-o", "a.csv"], "also an input"),
        (["train", "a.csv", "-o", "b.xlsx"], "looks like a table"),
        (["train", "a.csv"], "required: -o"),
        (["predict", MODEL, "a.csv", "--top", "0"], "whole number from 1"),
        (["train", "a.csv", "-o", "."], "is a folder"),
        (["train", "a.csv", "-o", "a.csv/m"], "not a folder"),
        (["train", "absent.csv", "-o", "m"], "Cannot read absent.csv: No such file"),
        (["train", ".", "-o", "m"], "Cannot read .: Is a directory"),
        (["train", "a.csv", "-o", "m", "--time", "text"], "line 2: “the printer eats paper”"),
        (["train", "a.csv", "-o", "m", "--label", "text"], "--text"),
        (["predict", "a.csv", "a.csv"], "not a wordsmooth model"),
        (["predict", "absent", "a.csv"], "no model file absent"),
        (["predict", MODEL, "a.csv", "-o", "out.pdf"], "must end in .csv"),
        (["predict", MODEL, "a.csv", "--precision", "95"], "such as 0.95"),
        (["evaluate", MODEL, "a.csv", "--text", "label", "--label", "text"], "the model knows"),
        (["evaluate", MODEL, "a.csv", "--report", "a.csv"], "also an input"),
        (["study", "a.csv", "-o", "study"], "too small"),
        (["study", "-o", "study", "--text", "x"], "describe a FILE"),
    ],
)
def test_a_mistake_ends_in_one_message_and_changes_nothing(wordsmooth, arguments, message):
    before = Path(write("a.csv", [("text", "label"), *TICKETS])).read_bytes()
    Path("link.csv").symlink_to("a.csv")
    result = wordsmooth(*arguments, status=2)
    assert message in result.err
    assert (result.err.count("Error:"), result.out) == (1, "")
    assert {file.name: file.read_bytes() for file in Path().iterdir()} == {
        "a.csv": before,
        "link.csv": before,
    }


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet"])
def test_a_late_error_leaves_the_earlier_output_whole(wordsmooth, monkeypatch, name):
    monkeypatch.setattr(piles, "_CELLS", 500)
    Path("a.csv").write_text("id,text\n" + "1,printer\n" * 2000 + "2,one,too many\n")
    Path("b.csv").write_text("text\nan earlier pile\n")
    wordsmooth("predict", MODEL, "b.csv", "-o", name)
    earlier = Path(name).read_bytes()
    assert "line 2002" in wordsmooth("predict", MODEL, "a.csv", "-o", name, status=2).err
    assert Path(name).read_bytes() == earlier
    assert {file.name for file in Path().iterdir()} == {"a.csv", "b.csv", name}


def test_a_private_output_stays_private(wordsmooth, pile):
    Path("out.csv").touch(0o600)
    wordsmooth("predict", MODEL, pile, "-o", "out.csv")
    assert Path("out.csv").stat().st_mode & 0o777 == 0o600


def test_predict_reads_standard_input_without_importing_the_training_stack():
    command = [sys.executable, "-X", "importtime", "-m", "wordsmooth", "predict", MODEL, "-"]
    result = subprocess.run(
        command, input="printer, again\nmy password\n", capture_output=True, text=True
    )
    assert [row["prediction"] for row in rows_of(result.stdout)] == ["hardware", "account"]
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {"sklearn", "gensim", "spacy", "numba", "snakemake"}


def test_a_confidence_is_a_fixed_cutoff_on_its_column(wordsmooth, topical):
    file = write("a.csv", [["text"], *zip(topical_corpus(300, seed=1)[0])])
    rows = rows_of(wordsmooth("predict", topical, file, "--confidence", 0.8).out)
    assert {(bool(r["prediction"]), float(r["confidence"]) >= 0.8) for r in rows} == {
        (True, True),
        (False, False),
    }


def test_balanced_finds_more_of_a_rare_class(wordsmooth):
    texts, labels = topical_corpus(3000, seed=0)
    rare = [text for text, label in zip(texts, labels, strict=True) if label == labels[0]]
    rest = [text for text in texts if text not in rare][:980]
    file = write(
        "a.csv", [("text", "label"), *((t, "yes") for t in rare[:20]), *((t, "no") for t in rest)]
    )
    found = []
    for flags in ([], ["--balanced"]):
        wordsmooth("train", file, "-o", "m", *flags)
        found.append(np.mean(ShortTextClassifier.load("m").predict(rare[20:]) == "yes"))
    assert found[0] < 0.2 < 0.4 < found[1]


def test_top_k_lists_and_scores_the_likeliest_classes_in_order(wordsmooth, topical):
    texts, labels = topical_corpus(300, seed=1)
    file, model = (
        write("a.csv", [("text", "label"), *zip(texts, labels, strict=True)]),
        ShortTextClassifier.load(topical),
    )
    ranked = model.classes_[np.argsort(-model.predict_proba(texts), axis=1)[:, :2]]
    wordsmooth("predict", topical, file, "--top", 2, "-o", "out.jsonl")
    rows = list(map(json.loads, Path("out.jsonl").read_text().splitlines()))
    assert [[row["suggestion_1"], row["suggestion_2"]] for row in rows] == ranked.tolist()
    assert "suggestion_3" not in rows[0]
    among = np.mean([label in row for label, row in zip(labels, ranked, strict=True)])
    assert f"Top-2 accuracy: {among:.1%}" in wordsmooth("evaluate", topical, file, "--top", 2).out


def test_each_row_left_out_has_a_reason_and_a_script_gets_the_piles_summary(wordsmooth, topical):
    texts = [*topical_corpus(297, seed=1)[0], "ʘʘʘ", "", "ʭʭʭ"]
    file = write("a.csv", [("text", "reason"), *((text, "mine") for text in texts)])
    rows = rows_of(
        wordsmooth("predict", topical, file, "--precision", 0.95, "--summary", "s.json").out
    )
    assert {row["reason"] for row in rows} == {"mine"}
    assert {(bool(row["prediction"]), row["reason_2"]) for row in rows} == {
        (True, ""),
        (False, "unsure"),
        (False, "unfamiliar"),
        (False, "nothing known"),
    }
    labelled = sum(bool(row["prediction"]) for row in rows)
    unfamiliar = sum(row["reason_2"] in ("unfamiliar", "nothing known") for row in rows)
    said = wordsmooth("discover", file, "--model", topical, "-o", "new.csv").out
    assert f"finds {unfamiliar - 1} of 299 texts unfamiliar" in said  # one is no answer
    assert json.loads(Path("s.json").read_text()) == {
        "rows": 300,
        "labelled": labelled,
        "unfamiliar_share": round(unfamiliar / 300, 4),
    }
