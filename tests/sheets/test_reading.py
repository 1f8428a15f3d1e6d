"""Files as people save them give the rows of the clean file, or a message that names the cause."""

import bz2
import csv
import datetime
import gzip
import io
import json
import lzma
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from made_up import TICKETS
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets import workbook
from wordsmooth.sheets.labels.checks import check_classes
from wordsmooth.sheets.labels.reading import read_labelled
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.sheets.reader import open_sheet
from wordsmooth.sheets.sheet import Output
from wordsmooth.sheets.values.times import time_ranks
from wordsmooth.sheets.writers import write_file

ROWS = [*TICKETS, ('le café, "très" chaud; €5', "matériel")]
HEADER = ("text", "label")


def delimited(rows, separator=",", **style):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **{"lineterminator": "\n"} | style).writerows(rows)
    return text.getvalue()


def zipped(content):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("inner.csv", content)
    return data.getvalue()


def excel(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.fixture
def read(save):
    return lambda name, content, **flags: read_labelled(
        [save(name, content)], ReadOptions(**flags), {}
    )


def pairs(data):
    return list(zip(data.texts, data.labels, strict=True))


CLEAN = delimited([HEADER, *ROWS])
TABS = delimited([HEADER, *ROWS], "\t")
SAVED = {
    "clean.csv": CLEAN,
    "semicolons.CSV": delimited([("Text", " LABEL "), *ROWS], ";", lineterminator="\r\n").encode(
        "utf-8-sig"
    ),
    "hint.csv": "sep=|\n" + delimited([HEADER, *ROWS], "|"),
    "windows.csv": CLEAN.encode("cp1252"),
    "unicode.txt": TABS.encode("utf-16"),
    "tabs.csv": TABS,
    "old mac.csv": delimited([HEADER, *ROWS], lineterminator="\r"),
    "unquoted.tsv": "\n".join(map("\t".join, [HEADER, *ROWS])),
    "typed.csv": delimited([HEADER, *ROWS], quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "titled.csv": "Export of 3 May\nBy, the help desk, for review\n,\n" + CLEAN,
    "gaps.csv": CLEAN.replace("\n", "\n\n,\n", 3),
    "trailing.csv": delimited([HEADER, *((*row, "") for row in ROWS)]),
    "joined.csv": delimited([HEADER, *ROWS[:5], HEADER, *ROWS[5:]]),
    "other names.csv": delimited(
        [("Nr", "Betreff", "Team"), *((n, *row) for n, row in enumerate(ROWS))]
    ),
    "decoys.csv": delimited(
        [("prediction", "floor", *HEADER), *(("x", len(r[0]) % 2, *r) for r in ROWS)]
    ),
    "stamped.csv": delimited(
        [("when", "from", "issue", "label")]
        + [(f"2024-03-05T10:{n:02}:00Z", f"u{n}@a.example", *row) for n, row in enumerate(ROWS)]
    ),
    "a.csv.gz": gzip.compress(CLEAN.encode()),
    "a.tsv.xz": lzma.compress(TABS.encode()),
    "a.csv.bz2": bz2.compress(CLEAN.encode()),
    "a.zip": zipped(CLEAN),
    "a.jsonl": "\n\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS),
    "a.json": json.dumps([dict(zip(HEADER, row, strict=True)) for row in ROWS], indent=1),
    "lists.jsonl": "\n".join(json.dumps({"text": t, "label": [label]}) for t, label in ROWS),
    "fasttext.txt": "".join(f"__label__{label} {text}\n" for text, label in ROWS),
    "tabs.xls": TABS,
    "long names.csv": delimited(
        [("What happened in your own words", "The team that took it"), *ROWS]
    ),
    "qualtrics.csv": delimited(
        [("Q1", "Q2"), ("What went wrong?", "Team?"), ['{"ImportId":"QID1"}'] * 2, *ROWS]
    ),
    "surveymonkey.csv": delimited(
        [("Respondent ID", "What?", "Team"), ("", "Open-Ended Response", "Response")]
        + [(n, *row) for n, row in enumerate(ROWS)]
    ),
    "dated.csv": delimited(
        [
            ("Created", "Issue", "label"),
            *((f"{n}/Nov/23 1:17 PM", *r) for n, r in enumerate(ROWS, 1)),
        ]
    ),
    "a.parquet": pd.DataFrame(ROWS, columns=HEADER).to_parquet(),
    "a.xlsx": excel(
        Notes=[["About"], ["this file"]],
        Data=[["Tickets"], [], *((None, *r) for r in [HEADER, *ROWS])],
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_rows(read, name):
    assert pairs(read(name, SAVED[name])) == ROWS


@pytest.mark.parametrize("labels", [["NA", "None", "null", "nan"], ["1.10", "1.1", "01", "1"]])
def test_labels_stay_as_typed(read, labels):
    assert (
        read("a.csv", delimited([HEADER, *(("a text", name) for name in labels)])).labels == labels
    )


def test_numeric_codes_read_alike_from_a_workbook_and_from_json(read):
    assert read("a.xlsx", excel(A=[HEADER, ["a b", 10], ["c d", 2.5]])).labels == ["10", "2.5"]
    assert read("a.jsonl", '{"text": "a", "label": 10.0}\n{"label": 2, "text": 7}').labels == [
        "10",
        "2",
    ]


def test_loosely_typed_labels_merge_into_the_commonest_spelling(read):
    data = read("a.csv", "text,label\na,Bug \nb,bug\nc,bug\nd,BUG.\ne,How  to\n")
    assert data.labels == ["bug"] * 4 + ["How to"]
    assert "'Bug ' into 'bug'" in data.notices[-1]


def test_labels_that_look_like_lists_are_named(read):
    data = read("a.csv", 'text,label\na,x\nb,x; y\nc,"x, z"\nd,"Food, drink"\n')
    assert (
        "lists: “x; y”. To give a text several labels, pass --label-separator ';'"
        in check_classes(data, 10)
    )


def test_blank_cells_are_dropped_or_become_unlabelled_text(read):
    data = read("a.csv", CLEAN + " ,hardware\nno label yet,\nnor here\n")
    assert (pairs(data), data.unlabelled) == (ROWS, ["no label yet", "nor here"])
    assert "dropped 1 row with no text, the first on line 15" in data.notices[-1]


def test_an_accent_far_into_a_windows_file_is_read(read):
    content = "text,label\n" + "a plain row of text,x\n" * 60_000 + CLEAN.partition("\n")[2]
    assert pairs(read("a.csv", content.encode("cp1252")))[-1] == ROWS[-1]


def test_a_large_utf_16_file_is_read(read):
    assert (
        len(read("a.txt", ("text\tlabel\n" + "un café\tx\n" * 60_000).encode("utf-16")).texts)
        == 60_000
    )


NO_HEADER = delimited((f"T-{n}", *row) for n, row in enumerate(ROWS))
TWO_TEXTS = delimited(
    [("summary", "reply", "floor", "code")]
    + [(text, f"done on visit {n}", "AB"[n % 2], 10 + n // 7) for n, (text, _) in enumerate(ROWS)]
)
RUSSIAN = "text,label\nпринтер не работает,техника\nзабыл пароль,доступ\n".encode("cp1251")
REPEATED = delimited(
    [("issue", "room", "label"), *((ROWS[3][0], f"east wing {n}", n % 2) for n in range(9))]
)
REFUSED = [
    ("a.csv", REPEATED, {}, "holds the text"),
    ("a.csv", NO_HEADER, {}, r"no header(?s:.*)2  the printer eats paper(?s:.*)--no-header"),
    ("a.csv", NO_HEADER, {"text": ("2",), "label": "3"}, "no header"),
    (
        "a.csv",
        delimited([("help", "question"), ("why so", "question"), ("it broke", "bug")]),
        {},
        "no header",
    ),
    ("a.csv", TWO_TEXTS, {}, r"holds the text(?s:.*)reply +done on visit 0(?s:.*)--text summary"),
    ("a.csv", TWO_TEXTS, {"text": ("summary",)}, r"holds the labels(?s:.*)--label code"),
    ("a.csv", TWO_TEXTS, {"text": ("sumary",)}, "no column sumary"),
    ("a.csv", CLEAN.replace("label", "prediction"), {}, "holds the labels"),
    ("a.csv", "text,text,label\na b,c d,x\ne f,g h,y\n", {}, "holds the text"),
    ("a.csv", CLEAN.replace("eats", "eats, then"), {}, "line 2 has more fields"),
    ("a.csv", CLEAN + "slow, then dead,\n", {}, "line 15 has more fields"),
    ("a.csv", CLEAN + '"never closed,x\nmore,y\n', {}, "line 15 has a stray double quote"),
    ("a.csv", "it jams;-3,10\nit hums;-4,10\nit dies;-5,10\n", {}, "--separator ',' or ';'"),
    ("a.csv", CLEAN, {"separator": ";;"}, "one character"),
    ("a.csv", 'text,label\n"two\nlines",x\na,b,c\n', {}, "row 3 has more fields"),
    ("a.xls", "<html><table><tr><td>a</td></tr></table>", {}, r"HTML.*save it as \.xlsx"),
    ("a.csv", CLEAN + "w " * 500_001 + ",x\n", {}, "line 15: the text is over the limit"),
    ("a.csv", CLEAN, {"encoding": "klingon"}, "not a known encoding"),
    ("a.csv", "", {}, "is empty"),
    ("a.csv", "text,label\n", {}, "No row has both"),
    ("a.csv.gz", SAVED["a.csv.gz"][:-20], {}, "Cannot read"),
    ("a.jsonl", '{"text": "a", "label": "b"}\n[1]', {}, "line 2 is not one JSON object"),
    ("a.parquet", CLEAN, {}, "Cannot read"),
    ("a.xlsx", CLEAN, {}, "cannot be read as a workbook"),
    (
        "a.xlsx",
        excel(May=[HEADER, *ROWS], June=[HEADER, *ROWS]),
        {},
        "May, June. Choose one with --sheet",
    ),
    ("a.xlsx", SAVED["a.xlsx"], {"sheet": "July"}, "no sheet July"),
]


@pytest.mark.parametrize(
    ("name", "content", "flags", "message"), REFUSED, ids=[r[3] for r in REFUSED]
)
def test_an_ambiguous_or_broken_file_is_refused_with_the_cause(read, name, content, flags, message):
    with pytest.raises(InputError, match=message):
        read(name, content, **flags)


def test_flags_settle_what_was_ambiguous(read):
    assert pairs(read("a.csv", NO_HEADER, no_header=True, text=("2",), label=("3",))) == ROWS
    joined = read("a.csv", TWO_TEXTS, text=("SUMMARY", "2"), label=("code",))
    assert pairs(joined)[0] == ("the printer eats paper done on visit 0", "10")
    assert read("a.csv", RUSSIAN, encoding="cp1251").labels == ["техника", "доступ"]
    assert (
        pairs(read("a.xlsx", excel(A=[HEADER, ["a", "b"]], B=[HEADER, *ROWS]), sheet="b")) == ROWS
    )


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "a.csv",
            'text\nslow, then dead\n"a, b"\n""\nx; y\n',
            ["slow, then dead", "a, b", "", "x; y"],
        ),
        (
            "a.txt",
            'slow, then dead\n\n"quoted", he said\nso, so\n',
            ["slow, then dead", '"quoted", he said', "so, so"],
        ),
    ],
)
def test_one_column_is_never_split(save, name, content, expected):
    with open_sheet(save(name, content), ReadOptions()) as sheet:
        assert [cells for _, cells in sheet.rows] == [[text] for text in expected]


def test_a_label_merged_down_rows_belongs_to_each(read):
    book, data = openpyxl.load_workbook(io.BytesIO(excel(A=[[], HEADER, *ROWS]))), io.BytesIO()
    book["A"].merge_cells("B3:B8")
    book.save(data)
    assert pairs(read("a.xlsx", data.getvalue())) == ROWS


def test_a_workbook_past_the_limits_is_refused_before_it_is_read(read, monkeypatch):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active["XFD1048576"] = "far"
    book.save(data)
    with pytest.raises(InputError, match="reaches cell XFD1048576"):
        read("a.xlsx", data.getvalue())
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to over the limit"):
        read("a.xlsx", SAVED["a.xlsx"])


def test_a_label_column_of_distinct_values_is_likely_the_wrong_one(read):
    with pytest.raises(
        InputError, match="13 distinct values in 13 rows, so it is likely the wrong"
    ):
        check_classes(read("a.csv", NO_HEADER, no_header=True, text=("2",), label=("1",)), most=100)


def test_a_later_files_label_wins(save):
    fixes = "label,text\naccount,The Printer eats paper\nnew,another text\n"
    data = read_labelled([save("a.csv", CLEAN), save("b.csv", fixes)], ReadOptions(), {})
    assert pairs(data) == [(ROWS[0][0], "account"), *ROWS[1:], ("another text", "new")]


@pytest.mark.parametrize(
    "values",
    [
        ["10", "9", "11.5"],
        ["2024-02-01", "2024-01-02 10:00:00", "2025-01-01"],
        ["01/02/2024", "13/01/2024", "01/01/2025"],
        ["1-Feb-96", "2-Jan-96", "1-Jan-01"],
        ["1/Nov/23 1:17 PM", "1/Nov/23 9:00 AM", "6/Nov/23 2:17 AM"],
        [
            "2024/03/01 1:17:09 PM GMT+1",
            "2024/03/01 1:30:00 PM GMT+2",
            "2024/03/11 3:17:09 PM GMT+1",
        ],
        ["1 Feb 2024", "2 Jan 2024", "1 Jan 2025"],
    ],
)
def test_times_are_put_in_order(values):
    assert list(time_ranks(values, "abc")) == [2, 1, 3]


def test_an_ambiguous_or_odd_time_is_named():
    with pytest.raises(InputError, match=r"a: “01/02/2024” .* day or the month first"):
        time_ranks(["01/02/2024", "02/01/2024"], "ab")
    with pytest.raises(InputError, match="b: “soon”"):
        time_ranks(["2024-01-01", "soon"], "ab")


cells = st.text("a é,;\"'=+-@1\n<r>/_x0", max_size=8) | st.sampled_from(
    ["<r>a</r>", "{=1}", "_x0041_"]
)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".jsonl", ".parquet"])
@given(texts=st.lists(cells, min_size=1, max_size=4))
def test_what_is_written_reads_back_as_it_was(tmp_path_factory, suffix, texts):
    path = tmp_path_factory.getbasetemp() / f"written{suffix}"
    rows = [[f"00{n}", text, "end"] for n, text in enumerate(texts)]
    write_file(Output(["id", "text", "=x"], ["string"] * 3, for_excel=False), rows, path)
    with open_sheet(path, ReadOptions()) as sheet:
        assert (sheet.columns, [cells for _, cells in sheet.rows]) == (["id", "text", "=x"], rows)


def test_a_workbook_keeps_its_numbers_and_dates(save, tmp_path):
    rows = [["id", "text", "day"], [7, "007", datetime.datetime(2024, 3, 5)], [1.5, "b c", None]]
    with open_sheet(save("a.xlsx", excel(A=rows)), ReadOptions()) as sheet:
        output, read = Output(sheet.columns, sheet.types, True), [cells for _, cells in sheet.rows]
    for name in ("b.xlsx", "b.parquet"):
        write_file(output, read, tmp_path / name)
    assert list(map(list, openpyxl.load_workbook(tmp_path / "b.xlsx").active.values)) == rows
    assert list(pd.read_parquet(tmp_path / "b.parquet").id) == [7, 1.5]
