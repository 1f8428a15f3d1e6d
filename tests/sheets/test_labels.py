"""Labels as labelling tools and people store them."""

import datetime
import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from made_up import write
from wordsmooth import ShortTextClassifier
from wordsmooth.sheets.labels.reading import read_labelled
from wordsmooth.sheets.labels.separators import split
from wordsmooth.sheets.options import ReadOptions

NAMES = ["food", "music", "queue", "seats"]
SETS = [row for size in (1, 2) for row in combinations(NAMES, size)] * 3
TEXTS = [f"the {' and the '.join(row)} {'ok' * (n + 1)}" for n, row in enumerate(SETS)]


def labels_of(file, **flags):
    return read_labelled([Path(file)], ReadOptions(**flags), {}).labels


def as_records(records):
    Path("a.jsonl").write_text("\n".join(map(json.dumps, records)))
    return "a.jsonl"


def as_cells(cell):
    return write("a.csv", text=TEXTS, label=[cell(list(row)) for row in SETS])


STRUCTURES = {
    "numpy": lambda row: str(np.array(row)),
    "numpy 2": lambda row: str(list(np.array(row))),
    "array": lambda row: repr(np.array(row, object)),
    "tuple": lambda row: str(tuple(row)),
    "set": lambda row: str(set(row)),
    "R": lambda row: f"c({json.dumps(row)[1:-1]})" if row[1:] else row[0],
    "PostgreSQL": lambda row: "{" + ",".join(row) + "}",
    "Java": lambda row: f"[{', '.join(row)}]",
    "choices": lambda row: json.dumps({"choices": row}) if row[1:] else row[0],
    "cats": lambda row: json.dumps({name: float(name in row) for name in NAMES}),
    "objects": lambda row: json.dumps([{"id": 7, "name": name} for name in row]),
}


@pytest.mark.parametrize("form", STRUCTURES)
def test_a_list_or_an_object_is_never_a_class_name(wordsmooth, form):
    assert labels_of(as_cells(STRUCTURES[form])) == SETS


def test_brackets_alone_do_not_make_a_list(wordsmooth):
    names = ["[Bug]", "[Idea]", "(none)", "{x}"]
    assert labels_of(write("a.csv", text=TEXTS[:4], label=names)) == names


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (lambda row: str([int(name in row) for name in NAMES]), "0 or 1"),
        (lambda row: str(np.isin(NAMES, row) * 0.9), "0 or 1"),
        (lambda row: json.dumps({"by": "someone", "seconds": len(row) + 2}), "which labels"),
    ],
)
def test_a_structure_that_names_no_labels_is_refused(wordsmooth, cell, cause):
    said = wordsmooth("train", as_cells(cell), "-o", "m", status=2).err
    assert "a.csv, line 2: " in said
    assert cause in said


def test_a_rejected_annotation_is_no_label(wordsmooth):
    verdicts = ["accept", "reject", "accept", "ignore"]
    file = as_records(
        {"text": t, "label": n, "answer": v}
        for t, n, v in zip(TEXTS, NAMES, verdicts, strict=False)
    )
    assert "2 rows whose answer is reject or ignore" in wordsmooth("train", file, "-o", "m").err
    assert labels_of(file) == ["food", "queue"]


def test_a_row_for_each_label_is_named_and_then_read(wordsmooth):
    rows = [(text, name) for text, row in zip(TEXTS, SETS, strict=True) for name in row]
    file = write("a.csv", **dict(zip(["text", "label"], zip(*rows, strict=True), strict=True)))
    assert "--row-per-label" in wordsmooth("train", file, "-o", "m", status=2).err
    assert labels_of(file, row_per_label=True) == SETS
    wordsmooth("train", file, "--row-per-label", "-o", "m")
    assert "Accuracy on 30 texts" in wordsmooth("evaluate", "m", file).out


def test_several_peoples_labels_for_a_text_only_get_a_notice(wordsmooth):
    labels = [NAMES[n % 2] for n in range(30)]
    file = write("a.csv", text=TEXTS * 3, label=labels * 2 + labels[::-1])
    assert "--row-per-label" in wordsmooth("train", file, "-o", "m").err


@pytest.mark.parametrize(
    ("between", "flag"),
    [("#", "'#'"), (" ", "space"), (";#", "';#'"), ("、", "'、'"), (" / ", "'/'")],
)
def test_classes_that_are_other_classes_joined_are_refused_by_the_flag_that_reads_them(
    wordsmooth, between, flag
):
    file = as_cells(between.join)
    assert f"--label-separator {flag}." in wordsmooth("train", file, "-o", "m", status=2).err
    assert [
        tuple(map(str.strip, row)) for row in labels_of(file, label_separator=flag.strip("'"))
    ] == SETS
    assert "10 classes" in wordsmooth("train", file, "--label-separator", "none", "-o", "m").out


@pytest.mark.parametrize("other", ["；", ", ", "|"])
def test_a_second_separator_among_the_first_makes_no_new_labels(wordsmooth, other):
    cells = [(other if n % 2 else ";").join(row) for n, row in enumerate(SETS)]
    assert labels_of(write("a.csv", text=TEXTS, label=cells), label_separator=";") == SETS


def test_a_comma_may_belong_to_a_label(wordsmooth):
    long = dict(
        zip(NAMES, ["Food (hot, cold)", "Music, too loud", "Music, too soft", "Seats"], strict=True)
    )
    file = as_cells(lambda row: ", ".join(map(long.get, row)))
    assert labels_of(file, label_separator=",") == [tuple(map(long.get, row)) for row in SETS]
    wordsmooth("train", file, "--label-separator", ",", "-o", "m")
    one = write("b.csv", text=TEXTS[1:2], label=["Music, too loud"])
    assert "Accuracy on 1 texts: 100.0%" in wordsmooth("evaluate", "m", one).out


@given(
    st.lists(st.sampled_from(["a", "b c", "d (e, f)", "none of these"]), min_size=1),
    st.sampled_from(",;| "),
)
def test_known_labels_come_back_whole_from_any_list(labels, separator):
    assert split(separator.join(labels), separator, {"b c", "d (e, f)"}) == labels


def test_codes_that_a_spreadsheet_took_for_dates_are_refused(wordsmooth):
    pd.DataFrame({"text": TEXTS[:4], "label": [1, 2, datetime.date(2026, 1, 3), 3]}).to_excel(
        "a.xlsx", index=False
    )
    said = wordsmooth("train", "a.xlsx", "--label-separator", ",", "-o", "m", status=2).err
    assert "row 4: the label “2026-01-03” is a date among codes" in said


@pytest.mark.parametrize("filler", ["NA", "-", "N/A", "0", "-99", ""])
def test_a_filler_in_a_spare_column_is_no_label(wordsmooth, filler):
    spare = {f"theme {n + 1}": [(*row, filler, filler)[n] for row in SETS] for n in range(3)}
    assert labels_of(write("a.csv", text=TEXTS, **spare), label_range=("2", "4")) == SETS


@pytest.mark.parametrize(("yes", "no"), [("Ja", ""), ("Kyllä", ""), ("Oui", "Non"), ("2", "-")])
def test_one_value_throughout_is_a_mark(wordsmooth, yes, no):
    marks = {name: [yes if name in row else no for row in SETS] for name in NAMES}
    assert labels_of(write("a.csv", text=TEXTS, **marks), label_range=("2", "5")) == SETS


def test_label_columns_of_one_name_are_remembered(wordsmooth):
    rows = (f"{text},{','.join((*row, '')[:2])}\n" for text, row in zip(TEXTS, SETS, strict=True))
    Path("a.csv").write_text("Summary,Labels,Labels\n" + "".join(rows))
    wordsmooth("train", "a.csv", "--label-range", 2, 3, "-o", "m")
    assert "Accuracy on 30 texts: 100.0%" in wordsmooth("evaluate", "m", "a.csv").out


def test_the_row_with_the_odd_parent_is_named(wordsmooth):
    parent = dict(zip(NAMES, ["bar", "stage", "bar", "hall"], strict=True))
    triples = [("food", "music", "queue")] * 2
    areas = ["; ".join(sorted(set(map(parent.get, row)))) for row in SETS + triples]
    areas[10] = "roof"
    file = write(
        "a.csv", text=TEXTS + TEXTS[:2], label=list(map(";".join, SETS + triples)), area=areas
    )
    said = wordsmooth(
        "train", file, "--label-separator", ";", "--parent", "area", "-o", "m", status=2
    )
    assert "line 12: “food” is under “roof” here, and under “bar”" in said.err


def test_persian_and_arabic_keyboards_spell_one_word(wordsmooth):
    file = write(
        "a.csv", text=["کیک", "كيك خوب", "دیر", "دير شد"], label=["کیفیت", "كيفيت", "پیک", "پيك"]
    )
    wordsmooth("train", file, "-o", "m")
    model = ShortTextClassifier.load("m")
    assert len(model.classes_) == 2
    assert (model.predict_proba(["کیک"]) == model.predict_proba(["كيك"])).all()


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "drukarka nie działa, błąd hasła"),
        ("cp1250", "tiskárna netiskne, počítač stojí"),
        ("cp1252", "écran cassé – à remplacer"),
        ("cp1254", "yazıcı çalışmıyor, şifre yanlış"),
        ("cp1255", "המדפסת לא עובדת"),
        ("cp1256", "الطابعة لا تعمل"),
        ("cp874", "เครื่องพิมพ์ไม่ทำงาน"),
        ("cp949", "프린터가 작동하지 않습니다"),
        ("cp950", "印表機卡紙了，我的密碼過期～"),
    ],
)
def test_one_line_among_english_ones_tells_its_encoding(wordsmooth, encoding, text):
    pd.DataFrame({"text": [*TEXTS, text], "label": "a"}).to_csv(
        "a.csv", encoding=encoding, index=False
    )
    assert read_labelled([Path("a.csv")], ReadOptions(), {}).texts[-1] == text


def test_a_near_tie_goes_to_the_western_encoding(wordsmooth):
    rows = [f"{text},matériel" for text in [*TEXTS[:6], "écran cassé – à remplacer"]]
    Path("a.csv").write_text("\n".join(["text,label", *rows]), "cp1252")
    assert read_labelled([Path("a.csv")], ReadOptions(), {}).texts[-1].endswith("à remplacer")


def test_a_stray_nul_does_not_garble_later_accents(wordsmooth):
    Path("a.csv").write_text("text,label\nodd\0byte,a\n" + "plain words,a\n" * 9000 + "un café,b\n")
    assert read_labelled([Path("a.csv")], ReadOptions(), {}).texts[-1] == "un café"


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", "text,label\nhot,a\ncold,b"),
        ("a.jsonl", '{"text": "hot", "label": "a"}\n{"text": "cold", "label": "b"}'),
    ],
)
def test_markdown_fences_are_no_rows(wordsmooth, name, table):
    Path(name).write_text(f"```csv\n{table}\n```\n")
    data = read_labelled([Path(name)], ReadOptions(), {})
    assert (data.texts, data.unlabelled) == (["hot", "cold"], [])


@pytest.mark.parametrize(
    ("name", "start", "program"), [("a.dta", b"r\2\1", "Stata"), ("a.csv", b"$FL2@(#)", "SPSS")]
)
def test_a_statistics_programs_file_is_named(wordsmooth, name, start, program):
    Path(name).write_bytes(start + bytes(99))
    assert f"is a {program} file. Export" in wordsmooth("train", name, "-o", "m", status=2).err


def test_a_text_of_emoji_too_long_for_excel_is_refused_and_not_cut(wordsmooth):
    wordsmooth("train", as_cells(min), "-o", "m")
    said = wordsmooth(
        "predict", "m", write("b.csv", text=["😀" * 20_000]), "-o", "b.xlsx", status=2
    )
    assert "over Excel's limit" in said.err
