"""From a pile with no labels to a measured model, through the commands."""

import io
from pathlib import Path

import pandas as pd
import pytest

from made_up import TOPICS, english_corpus, write

TEXTS, LABELS = english_corpus(400, seed=0)
LABEL_OF = dict(zip(TEXTS, LABELS, strict=True))


@pytest.fixture
def pile(wordsmooth):
    write("pile.csv", answer=TEXTS, theme=["<b>", "=1"] * 200)
    return "pile.csv"


def fill(name, label=LABEL_OF.get):
    sheet = pd.read_csv(name)
    sheet.assign(label=sheet.text.map(label)).to_csv(name, index=False)
    return sheet


def predictions(wordsmooth):
    return pd.read_csv(io.StringIO(wordsmooth("predict", "m", "pile.csv").out)).prediction


def test_themes_are_renamed_and_merged_and_train_a_model(wordsmooth, pile):
    wordsmooth("discover", pile, "-o", "themes.xlsx", "--themes", 4, "--assign", "rows.csv")
    book, rows = pd.read_excel("themes.xlsx", engine="openpyxl"), pd.read_csv("rows.csv")
    assert list(rows) == ["answer", "theme", "theme_2", "theme_2_origin"]
    assert list(rows.answer) == TEXTS
    assert set(rows.theme_2) == set(book.label)
    merged = {"food": "fun", "sport": "fun", "money": "money", "weather": "weather"}
    book.assign(label=book.example_1.map(LABEL_OF).map(merged)).to_excel("themes.xlsx", index=False)
    assert (
        "claims no accuracy"
        in wordsmooth("train", pile, "--codebook", "themes.xlsx", "-o", "m").out
    )
    assert (predictions(wordsmooth) == list(map(merged.get, LABELS))).mean() > 0.95
    assert "calibrate it" in wordsmooth("predict", "m", pile, "--precision", 0.9).err
    wordsmooth("review", "m", pile, "-o", "check.csv")
    fill("check.csv", lambda text: merged[LABEL_OF[text]])
    assert "can label about" in wordsmooth("calibrate", "m", "check.csv", "-o", "m2").out


def test_the_page_of_themes_keeps_texts_as_text(wordsmooth):
    write("pile.csv", text=[f"<i>{text}" for text in TEXTS])
    wordsmooth("discover", "pile.csv", "-o", "themes.html", "--themes", 4)
    page = Path("themes.html").read_text()
    assert page.count("&lt;i&gt;") == 12 and "<i>" not in page


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", "food\nsport\n\nmoney\nweather\n"),
        ("list.csv", "Theme\nfood\nsport\nmoney\nweather\n"),
        ("book.csv", "Our codes;\nLabel;Description\nfood;\nsport;\nmoney;\nweather;\n"),
        ("book.jsonl", "".join(f'{{"label": "{name}"}}\n' for name in TOPICS)),
    ],
)
def test_a_codebook_is_read_as_people_write_it(wordsmooth, pile, name, content):
    Path(name).write_text(content)
    wordsmooth("train", "--codebook", name, "--unlabelled", pile, "--text", "answer", "-o", "m")
    assert (predictions(wordsmooth) == LABELS).mean() > 0.95


def test_picked_rows_train_but_measure_nothing_and_are_never_asked_twice(wordsmooth, pile):
    wordsmooth("pick", pile, "-o", "first.csv", "--rows", 40)
    first = fill("first.csv")
    assert "would be lost" in wordsmooth("pick", pile, "-o", "first.csv", status=2).err
    said = wordsmooth("train", "first.csv", "--unlabelled", pile, "-o", "m").out
    assert "picked rows" in said and "Expected accuracy" not in said
    assert (predictions(wordsmooth) == LABELS).mean() > 0.95
    for command in (
        ("calibrate", "m", "first.csv", "-o", "n"),
        ("shares", "m", pile, "--checked", "first.csv"),
    ):
        assert "were picked" in wordsmooth(*command, status=2).err
    for flags in ("--model", "m"), ("--after", "first.csv"):
        wordsmooth("pick", pile, "-o", "next.csv", "--rows", 300, *flags)
        assert not set(pd.read_csv("next.csv").text) & set(first.text)
    write("half.csv", text=TEXTS, label=LABELS[:390] + [""] * 10)
    wordsmooth("pick", "half.csv", "-o", "next.csv")
    assert set(pd.read_csv("next.csv").text) == set(TEXTS[390:])


def test_a_sheet_with_several_labels_in_a_cell_trains_several(wordsmooth, pile):
    write("book.csv", label=list(TOPICS))
    wordsmooth("pick", pile, "-o", "first.csv", "--rows", 40)
    fill("first.csv", lambda text: f"{LABEL_OF[text]}; money")
    said = wordsmooth("train", "first.csv", pile, "--codebook", "book.csv", "-o", "m").out
    assert "40 rows with 4 labels" in said


def test_rows_whose_labels_are_not_the_codebooks_are_refused(wordsmooth):
    write("book.csv", label=["cats", "dogs"])
    write("rows.csv", text=TEXTS, label=LABELS)
    assert (
        "codebook has"
        in wordsmooth("train", "rows.csv", "--codebook", "book.csv", "-o", "m", status=2).err
    )
    assert "--codebook" in wordsmooth("train", "-o", "m", status=2).err


def test_the_column_with_the_codebooks_labels_is_found_but_never_our_own_guesses(wordsmooth):
    write("book.csv", label=list(TOPICS))
    write("rows.csv", text=TEXTS, site=["a", "b"] * 200, topic=LABELS[:40] + [""] * 360)
    write("guessed.csv", text=TEXTS, prediction=LABELS)
    for file, rows in ("rows.csv", 40), ("guessed.csv", 0):
        said = wordsmooth("train", file, "--codebook", "book.csv", "-o", "m").out
        assert f"Trained on {rows} rows in 4 classes" in said
