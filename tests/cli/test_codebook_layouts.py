"""Titles, totals, numbers, paths and merged cells in a codebook."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from made_up import TOPICS, english_corpus, write
from wordsmooth.classifier.data.codebook import Codebook
from wordsmooth.cli.codebooks import read_codebook

FLAT = [("bed", None), ("noise", None), ("dinner", None)]
NESTED = [("bed", "Room"), ("noise", "Room"), ("dinner", "Food")]


@pytest.fixture
def read(tmp_path):
    def read(content, suffix="txt"):
        path = tmp_path / f"book.{suffix}"
        path.write_text(content)
        book, notices = read_codebook(path)
        return book, " ".join(notices)

    return read


def meanings(book, *labels):
    """The classes that each label may be, in one file that has them all."""
    rows = book.applied_to([((label, None),) for label in labels], [0] * len(labels))[1]
    return [sorted(label for label, _ in parts) for (parts,) in rows]


@pytest.mark.parametrize(
    ("suffix", "content", "classes", "notice"),
    [
        ("txt", "Codebook for Q5: hotels\nbed\nnoise\ndinner\n", FLAT, "for a title"),
        ("txt", "What guests say\n\nbed\nnoise\n\ndinner\n", FLAT, "for a title"),
        ("csv", "What guests say\n\nTheme\nbed\nnoise\ndinner\n", FLAT, "for a title"),
        ("txt", "Complaints:\n1. bed\n2. noise\n3. dinner\n", FLAT, "for a title"),
        ("txt", '1) bed\n10 - noise\n-9 = "dinner"\n', FLAT, ""),
        ("csv", "Theme,n,%\nbed,2,20%\nnoise,3,30%\ndinner,5,50%\nTotal,10,100%\n", FLAT, "totals"),
        ("txt", "1 Room\n1.1 bed\n1.2 noise\n2 Food\n2.1 dinner\n", NESTED, "headings"),
        ("txt", "1. Room\n  1.1. bed\n  1.2. noise\n2. Food\n  2.1. dinner\n", NESTED, "headings"),
        ("txt", "1. Room\n  1. bed\n  2. noise\n2. Food\n  1. dinner\n", NESTED, "headings"),
        ("csv", "Code,Label\n1,Room\n1.1,bed\n1.2,noise\n2,Food\n2.1,dinner\n", NESTED, "headings"),
        ("csv", "Name,Files\nRoom,0\nRoom\\bed,1\nRoom\\noise,2\nFood\\dinner,3\n", NESTED, ""),
        ("txt", "A\nA\\Room\nA\\Room\\bed\nA\\Room\\noise\nA\\Food\\dinner\n", NESTED, "headings"),
        ("txt", "# Room\n\n- bed\n- noise\n\n# Food\n\n- dinner\n", NESTED, "headings"),
        ("txt", "# Hotels\n## Room\nbed\nnoise\n## Food\n### dinner\n", NESTED, "headings"),
        ("csv", "Theme,Sub-theme\nRoom,bed\n,noise\nFood,dinner\n", NESTED, "the one above"),
        ("csv", "Code,Text\n,Room (NET)\n1,bed\n2,noise\n,Food (NET)\n3,dinner\n", NESTED, "Text"),
        ("csv", "Code,Answer\n1,bed\n2,noise\n3,dinner\n", FLAT, "label from “Answer”"),
    ],
)
def test_a_layout_gives_the_classes_that_its_writer_meant(read, suffix, content, classes, notice):
    book, said = read(content, suffix)
    assert book.classes == classes and notice in said


@pytest.mark.parametrize(
    "labels",
    [
        ["401k", "24 hour service", "3 stars"],
        ["24 hour service", "3 stars", "price"],
        ["1", "2", "3", "4", "5"],
        ["1 star", "1.5 stars", "2 stars"],
        ["1 - poor", "2", "3 - fair", "4", "5 - great"],
        ["1 - poor", "2 - poor", "3 - good"],
        ["1 - 2 years", "3 - 5 years", "6-10 years"],
        ["1-star", "2-day delivery"],
        ["# of rooms", "#sport", "N\\A"],
        ["room service", "discount codes", "total"],
    ],
)
def test_labels_that_only_look_like_a_layout_stay_whole(read, labels):
    assert read("\n".join(labels))[0].classes == [(label, None) for label in labels]


@pytest.mark.parametrize(
    "content",
    [
        "parent,label\nRoom,bed\n,price\nFood,dinner\n",
        "Theme,Code\nRoom,bed\nRoom,noise\n,price\nFood,dinner\n",
    ],
)
def test_a_label_that_may_have_no_parent_is_given_none_and_is_named(read, content):
    book, said = read(content, "csv")
    assert ("price", "price") in book.classes and "No parent for “price”" in said


def test_a_file_may_name_a_class_by_its_number_its_words_or_its_whole_line(read):
    book = read("1. bed\n2. 24 hour service\n")[0]
    assert meanings(book, "1", "Bed", "1. bed", "2") == [["bed"]] * 3 + [["24 hour service"]]
    assert meanings(read("Room\\bed\nRoom\\noise\n")[0], "Room\\bed") == [["bed"]]


@given(st.lists(st.integers(0, 999), min_size=4, max_size=4, unique=True))
def test_a_program_gets_back_the_numbered_labels_that_it_gave(numbers):
    lines = [f"{number}. {topic}" for number, topic in zip(numbers, TOPICS, strict=True)]
    for labels in lines, numbers, list(TOPICS):
        assert meanings(Codebook.of(lines), *labels) == [[line] for line in lines]


def test_a_code_that_one_part_kept_is_todays_only_in_a_file_that_has_the_other_part():
    book = Codebook.of(pd.DataFrame({"code": [6, 8], "label": ["home", "world"], "was": [6, 6]}))
    assert meanings(book, "6") == [["home", "world"]]
    assert meanings(book, "6", "8") == [["home"], ["world"]]


def test_train_names_each_earlier_label_that_no_row_has(wordsmooth):
    texts, labels = english_corpus(40, seed=0)
    write("book.csv", code=range(4), label=list(TOPICS), was=["fun", "fun", "2", ""])
    write("old.csv", text=texts, label=[list(TOPICS).index(label) for label in labels])
    said = wordsmooth("train", "old.csv", "--codebook", "book.csv", "-o", "m").err
    assert "No labelled row has “fun”, which" in said


def test_the_sizes_of_discovered_themes_go_unmentioned(read):
    assert "texts" not in read("label,texts\nbed,3\nnoise,4\n", "csv")[1].split(".csv")[1]
