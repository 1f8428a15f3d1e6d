"""Files as other tools and languages write them."""

import csv
import datetime
import json
import os
import signal
import subprocess
import sys
import time
import zipfile
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from made_up import TICKETS
from project import ROOT
from wordsmooth import ShortTextClassifier
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets import workbook_writer
from wordsmooth.sheets.labels.reading import read_labelled
from wordsmooth.sheets.labels.spelling import label_key
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.sheet import Output, as_text
from wordsmooth.sheets.writers import write_file
from wordsmooth.text.phrases import short_names
from wordsmooth.text.tokens import words

MODEL = ROOT / "tests/data/format-1.model"
RUSSIAN = "text,label\nпринтер не печатает,техника\nмонитор мигает,техника\nзабыл пароль,доступ\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, content, encoding="utf-8"):
    Path(name).write_bytes(content.encode(encoding))
    return Path(name)


def cells(path, **flags):
    with open_sheet(path, ReadOptions(**flags)) as sheet:
        return [row for _, row in sheet.rows], " ".join(sheet.notices)


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


@given(st.lists(st.text('ab ,;"\n', min_size=1).filter(str.strip), min_size=1, max_size=5))
def test_valid_csv_is_read_as_the_standard_says(tmp_path_factory, texts):
    path, rows = tmp_path_factory.getbasetemp() / "valid.csv", [[text, "x"] for text in texts]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([["text", "label"], *rows])
    assert cells(path)[0] == rows


def test_quotes_that_would_swallow_whole_rows_of_tsv_are_text():
    rows = cells(save("a.tsv", 'text\tlabel\n"big one\tx\nmouse\tx\nof 24"\tx\n'))[0]
    assert [text for text, _ in rows] == ['"big one', "mouse", 'of 24"']


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("café 🫨 \u200b \uf0b7", "utf-8"),
        ("plain\n" * 200_000 + "café 😊", "utf-16"),
        ("принтер не печатает, монитор мигает", "cp1251"),
        ("打印机卡纸了，显示器不亮，键盘坏了", "gbk"),
    ],
    ids=range(4),
)
def test_an_encoding_is_found_unasked_and_a_guess_is_shown(text, encoding):
    rows, notices = cells(save("a.csv", f"text\n{text}\n", encoding))
    assert rows[-1] == [text.splitlines()[-1]]
    assert (text in notices) == (not encoding.startswith("utf"))


def test_our_output_trains_beside_its_source_under_its_encoding(wordsmooth):
    wordsmooth("train", save("a.csv", RUSSIAN, "cp1251"), "-o", "m")
    wordsmooth("predict", "m", "a.csv", "-o", "b.csv")
    said = wordsmooth("train", "a.csv", "b.csv", "--encoding", "cp1251", "-o", "m").out
    assert "3 rows in 2 classes" in said


def test_a_named_separator_settles_the_doubt():
    path = save("a.csv", "it jams;-3,10\nit hums;-4,10\n")
    assert cells(path, separator=";", no_header=True)[0][0] == ["it jams", "-3,10"]
    assert cells(path, separator="none", no_header=True)[0][0] == ["it jams;-3,10"]


def test_short_rows_are_named_and_a_lone_columns_name_can_be_a_text():
    assert (
        "line 3, line 4" in cells(save("a.csv", "id,text,team\n1,a,x\n2,slow\nnow,x\n3,b,y\n"))[1]
    )
    assert cells(save("b.csv", "text\njams\ntext\n"))[0] == [["jams"], ["text"]]


def test_error_cells_and_empty_lists_are_unlabelled():
    workbook(["text", "label"], ["a", "x"], ["b", "#N/A"], ["c", "y"]).save("a.xlsx")
    data = read_labelled([Path("a.xlsx")], ReadOptions(), {})
    assert (data.labels, data.unlabelled) == (["x", "y"], ["b"])
    assert "1 row with an error" in data.notices[-1]
    lines = '{"text": "a \\ud83d", "label": ["x"]}\n{"text": "b", "label": []}'
    data = read_labelled([save("a.jsonl", lines)], ReadOptions(), {})
    assert (data.texts, data.labels, data.unlabelled) == (["a \ufffd"], ["x"], ["b"])


def test_a_distant_format_costs_nothing_and_a_distant_value_is_named():
    book = workbook(["text"], ["a"])
    book.active["XFD6000"].number_format = "0.0"
    book.save("a.xlsx")
    assert cells(Path("a.xlsx"))[0] == [["a"]]
    book.active["XFD6000"] = "oops"
    book.save("a.xlsx")
    with pytest.raises(InputError, match="reaches cell XFD6000"):
        cells(Path("a.xlsx"))


def test_rare_keys_share_one_column():
    lines = "".join(json.dumps({"text": "a", f"k{n}": n}) + "\n" for n in range(500))
    assert cells(save("a.jsonl", lines))[0][7] == ["a", {"k7": 7}]


@pytest.mark.parametrize(
    ("first", "second"),
    [("arıza", "ARIZA"), ("izin", "İZİN"), ("كَتَبَ", "كتـــب"), ("שָׁלוֹם", "שלום")],
)
def test_case_and_optional_marks_do_not_matter(first, second):
    assert (words(first), label_key(first)) == (words(second), label_key(second))


def test_what_changes_a_meaning_still_counts():
    assert words("की") != words("का")
    assert len(set(map(label_key, ["1", "1.0", "01", "1.1", "1.10"]))) == 4
    assert words("a" + "\u0316\u0301" * 500) == words("a" + "\u0316\u0301" * 15)


def test_a_format_1_model_does_not_fold_letters():
    model = ShortTextClassifier.load(MODEL)
    assert list(model.explain(["prınter"])[0].words) == ["prınter"]


CELLS = st.one_of(
    st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("<&_x0D\r\n \x01=")),
    st.sampled_from(["_x0041_", "_x005F_x0041_", "<r>a</r>", "=1+1", " a ", True, 2.5, -3]),
    st.dates(datetime.date(1901, 1, 1), datetime.date(9999, 1, 1)),
)


@given(st.lists(st.tuples(CELLS, CELLS), max_size=5))
def test_any_cell_comes_back_from_a_workbook_as_it_was(tmp_path_factory, rows):
    path, rows = tmp_path_factory.getbasetemp() / "cells.xlsx", [[*row, "end"] for row in rows]
    write_file(Output(["a", "a", "b"], [pa.string()] * 3, for_excel=True), rows, path)
    sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False)
    assert sheet.to_python() == [["a", "a", "b"], *rows]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".parquet"])
def test_odd_numbers_and_dates_can_be_written_in_every_format(wordsmooth, suffix):
    save("a.jsonl", '{"text":"a","id":9007199254740993,"x":1e999,"y":{"a":NaN}}\n{"id":1.5}\n')
    far = pa.array([2**40, None], pa.timestamp("s"))
    pq.write_table(pa.table({"text": ["a", "b"], "when": far}), "a.parquet")
    for name, expected in [("a.jsonl", "9007199254740993"), ("a.parquet", "36812")]:
        wordsmooth("predict", MODEL, name, "-o", f"out{suffix}")
        assert expected in as_text(cells(Path(f"out{suffix}"))[0][0][1])
        assert len(cells(Path(f"out{suffix}"))[0]) == 2


def test_json_output_is_valid_json(wordsmooth):
    wordsmooth(
        "predict", MODEL, save("a.jsonl", '{"text":"a","x":1e999,"y":[NaN]}'), "-o", "b.jsonl"
    )
    assert Path("b.jsonl").read_text().startswith('{"text": "a", "x": null, "y": [null]')


def test_a_workbook_gets_numbers_a_filter_and_a_frozen_header(wordsmooth):
    typed = ["12", "-1.5", "007", "1.10", "1234567890123456", "1e5"]
    wordsmooth(
        "predict", MODEL, save("a.csv", "id,text\n" + ",a\n".join([*typed, ""])), "-o", "b.xlsx"
    )
    sheet = openpyxl.load_workbook("b.xlsx").active
    assert [cell.value for cell in sheet["A"][1:]] == [12, -1.5, *typed[2:]]
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:D7")


@pytest.mark.parametrize("untyped", [True, False])
def test_a_long_number_shows_as_typed_in_a_workbook(tmp_path, untyped):
    numbers = [44791123456, 447911234567, -1234567890.25, 4479112345678901, 4479112345678902.0]
    rows = [[as_text(number) if untyped else number] for number in numbers]
    write_file(Output(["a"], [pa.string()], True, untyped=untyped), rows, tmp_path / "a.xlsx")
    column = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"][1:]
    assert [cell.value for cell in column] == [*numbers[:3], "4479112345678901", "4479112345678902"]
    assert [cell.number_format for cell in column[:3]] == ["General", "0", "0.00"]


def test_every_cell_of_a_workbook_says_where_it_is(tmp_path):
    """Some readers shift the cells that do not, and others fail."""
    rows = [["x", "", 1], [None, True, ""]]
    write_file(Output(["a", "b", "c"], [pa.string()] * 3, True), rows, tmp_path / "a.xlsx")
    with zipfile.ZipFile(tmp_path / "a.xlsx") as archive:
        sheet = ElementTree.fromstring(archive.read("xl/worksheets/sheet1.xml"))
    places = [cell.get("r") for cell in sheet.iterfind(".//{*}c")]
    assert places == ["A1", "B1", "C1", "A2", "C2", "B3"]


def test_a_pile_too_long_for_a_workbook_is_refused_before_the_work(wordsmooth, monkeypatch):
    monkeypatch.setattr(workbook_writer, "_EXCEL_ROWS", 3)
    monkeypatch.setattr("wordsmooth.cli.commands.predict.batches", None)
    save("a.csv", "text\na\nb\nc\n")
    assert "Write CSV" in wordsmooth("predict", MODEL, "a.csv", "-o", "b.xlsx", status=2).err


def test_a_date_time_column_keeps_its_type_in_parquet(wordsmooth):
    moments = [datetime.datetime(2024, 3, 5), datetime.datetime(2024, 3, 5, 9, 30)]
    book = workbook(["text", "when"], ["a", moments[0].date()], ["b", moments[1]])
    book.save("a.xlsx")
    wordsmooth("predict", MODEL, "a.xlsx", "-o", "b.parquet")
    assert pq.read_table("b.parquet")["when"].to_pylist() == moments


def test_pandas_date_times_stay_dates_in_a_workbook(wordsmooth):
    moments = [datetime.datetime(2024, 3, 5, 9, 30), datetime.datetime(2262, 1, 1)]
    when = pa.array(moments, pa.timestamp("ns"))
    pq.write_table(pa.table({"text": ["a", "b"], "when": when}), "a.parquet")
    wordsmooth("predict", MODEL, "a.parquet", "-o", "b.xlsx")
    assert [cell.value for cell in openpyxl.load_workbook("b.xlsx").active["B"][1:]] == moments


def test_a_terminal_is_shown_control_codes_and_a_pipe_gets_them(wordsmooth, monkeypatch):
    save("a.csv", "text\nvpn \x1b[2J slow\n")
    assert "\x1b[2J" in wordsmooth("predict", MODEL, "a.csv").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert r"vpn \x1b[2J slow" in wordsmooth("predict", MODEL, "a.csv").out


@pytest.mark.parametrize("command", [["predict", MODEL], ["train"], ["study"]])
def test_a_loop_of_links_as_output_is_one_message(wordsmooth, command):
    Path("loop.csv").symlink_to("loop.csv")
    said = wordsmooth(*command, save("a.csv", RUSSIAN), "-o", "loop.csv", status=2).err
    assert "Cannot write loop.csv" in said


def test_a_hangup_leaves_no_temporary_file():
    save("a.csv", "text\n" + "printer jams\n" * 2_000_000)
    with subprocess.Popen(
        [sys.executable, "-m", "wordsmooth", "predict", MODEL, "a.csv", "-o", "b.csv"],
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as run:
        while not list(Path().glob(".partial-*/*")):
            assert run.poll() is None
            time.sleep(0.01)
        os.kill(run.pid, signal.SIGHUP)
    assert (run.returncode, [file.name for file in Path().iterdir()]) == (129, ["a.csv"])


def test_python_takes_one_column_and_half_an_emoji_and_refuses_a_dict():
    frame = pd.DataFrame(TICKETS, columns=["text", "label"])
    model = ShortTextClassifier().fit(frame[["text"]], frame[["label"]])
    assert list(model.predict(["printer \ud83d"])) == ["hardware"]
    with pytest.raises(InputError, match="not a dict"):
        model.predict({"text": ["printer"]})
    with pytest.raises(InputError, match="index 3 is"):
        model.fit(frame.text, frame.label.astype("string").mask(frame.index == 3))


@given(st.sets(st.text("ab", max_size=30), max_size=8))
def test_shortened_names_still_differ(names):
    assert len(set(short_names(list(names), 6))) == len(names)


def test_evaluate_shows_the_worst_of_many_classes_and_writes_them_all(wordsmooth):
    names = [f"https://example.invalid/a/very/long/path/to/class/{n}" for n in range(40)]
    texts = [f"w{n}x {word}" for n, word in enumerate(map("".join, product("abcdefgh", "ijklm")))]
    ShortTextClassifier().fit(texts, names).save("m")
    pd.DataFrame({"text": [texts[1], *texts[1:]], "label": names}).to_csv("a.csv", index=False)
    said = wordsmooth("evaluate", "m", "a.csv", "--top", 40, "-o", "all.csv").out
    assert "Top-40 accuracy: 100.0%" in said
    first, *others = [line.split()[0] for line in said.splitlines() if line.startswith("…")]
    assert (first[-8:], len(set(others))) == ("/class/0", 29)
    assert sorted(pd.read_csv("all.csv")["class"]) == sorted(names)


def test_the_report_is_written_although_standard_output_is_closed():
    pd.DataFrame(TICKETS, columns=["text", "label"]).to_csv("a.csv", index=False)
    command = [sys.executable, "-m", "wordsmooth", "evaluate", MODEL, "a.csv", "--report", "r.html"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
        run.stdout.close()
    assert 'href="#errors"' in Path("r.html").read_text()
