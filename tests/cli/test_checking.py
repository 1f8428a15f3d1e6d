"""The loops in which a person checks rows: review and calibrate, and suspects."""

import csv
import io
import re

import openpyxl
import pandas as pd
import pytest

from made_up import LABELS, TICKETS, topical_corpus, write
from wordsmooth import ShortTextClassifier


def labels_in(output):
    return [row["prediction"] or None for row in csv.DictReader(io.StringIO(output))]


def test_a_reviewed_sheet_calibrates_a_model_that_lacks_a_class(wordsmooth):
    rows = [row for row in zip(*topical_corpus(4000, seed=0), strict=True) if row[1] != LABELS[1]]
    texts, labels = zip(*rows, strict=True)
    wordsmooth("train", write("a.csv", note=texts, team=labels), "-o", "m")
    pile, truth = topical_corpus(2000, seed=1)
    file = write("pile.csv", note=pile, site="north", label="")
    result = wordsmooth("predict", "m", file, "--precision", 0.9)
    assert "unlike the training texts" in result.err
    assert labels_in(result.out) == list(ShortTextClassifier.load("m").predict(pile, precision=0.9))

    wordsmooth("review", "m", file, "-o", "check.xlsx", "--rows", 400)
    book = openpyxl.load_workbook("check.xlsx")
    sheet, (rule,) = book.active, book.active.data_validations.dataValidation
    assert [cell.value for cell in sheet[1]][:3] == ["text", "label", "suggestion_1"]
    assert "site" in [cell.value for cell in sheet[1]]
    assert (str(rule.sqref), rule.formula1) == ("B2:B401", "Choices1!$A$1:$A$4")
    assert [row[0] for row in book["Choices1"].values] == [*sorted(set(labels)), "none of these"]
    label_of = dict(zip(pile, truth, strict=True))
    for text, label in sheet.iter_rows(min_row=2, max_col=2):
        label.value = label_of[text.value].replace(LABELS[1], "none of these")
    book.save("check.xlsx")
    said = wordsmooth("calibrate", "m", "check.xlsx", "-o", "m2").out
    assert re.search(
        r"400 checked rows(?s:.*)out of scope: \d+ rows labelled “none of these”", said
    )
    assert "unlike" not in wordsmooth("predict", "m2", file, "--precision", 0.8).err
    retrained = wordsmooth("train", "a.csv", "check.xlsx", "--text", "note", "-o", "m3").out
    assert f"{len(texts) + 400:,} rows in 4 classes" in retrained


def test_evaluate_says_outright_that_a_precision_was_missed(wordsmooth):
    ShortTextClassifier().fit(*topical_corpus(2000, seed=0)).save("m")
    texts, labels = topical_corpus(500, seed=1)
    file = write("a.csv", text=texts, label=labels[:400] + ["new"] * 100)
    said = wordsmooth("evaluate", "m", file, "--precision", 0.9).out
    assert re.search(r"90% precision was missed\. .*wordsmooth calibrate", said)


@pytest.mark.parametrize("sheet", ["s.csv", "s.xlsx"])
def test_suspects_can_be_corrected_and_trained_on(wordsmooth, sheet):
    texts, labels = map(list, zip(*TICKETS * 8, strict=True))
    labels[0] = labels[1] = "account"
    file, flags = (
        write("a.csv", summary=texts, code=labels),
        ["--text", "summary", "--label", "code"],
    )
    wordsmooth("train", file, *flags, "-o", "m", "--suspects", sheet)
    page = wordsmooth("evaluate", "m", file, "--report", "r.html").out
    assert "use train --suspects" in page
    found = pd.read_csv(sheet) if sheet == "s.csv" else pd.read_excel(sheet, engine="openpyxl")
    assert list(found.source_row) == ["a.csv, line 2", "a.csv, line 3"]
    assert list(found.suggestion_1) == ["hardware"] * 2
    found.assign(label=["hardware", "account"]).to_csv("fixed.csv", index=False)
    # The row left as it was must not pass its label on to its seven copies.
    assert "changes 1 row." in wordsmooth("train", file, "fixed.csv", *flags, "-o", "m").err
    assert ShortTextClassifier.load("m").model_.sizes == [49, 47]


def test_append_keeps_both_files_labels(wordsmooth):
    texts, labels = zip(*TICKETS, strict=True)
    files = (
        write("a.csv", text=texts, label=labels),
        write("b.csv", text=texts[:1], label="account"),
    )
    wordsmooth("train", *files, "-o", "m", "--append")
    assert ShortTextClassifier.load("m").model_.sizes == [7, 6]
    wordsmooth("train", *files, "-o", "m")
    assert ShortTextClassifier.load("m").model_.sizes == [7, 5]


def test_train_names_copies_the_baseline_and_the_rows_that_would_help(wordsmooth):
    texts = topical_corpus(100, seed=0)[0]
    texts += [f"RE: {text}" for text in texts[:7]]
    file = write("a.csv", text=texts, label=(["a"] * 10 + ["b"] * 3 + ["a"] * 94))
    said = wordsmooth("train", file, "-o", "m").out
    assert "Found 7 rows with a copy or near-copy" in said
    assert "would score 97.0%. By accuracy, this model is no better" in said
    texts, labels = zip(*TICKETS, strict=True)
    said = wordsmooth("train", write("b.csv", text=texts, label=labels), "-o", "m").out
    assert re.search(r"no texts yet; .*about \d+ more labelled rows", said)
