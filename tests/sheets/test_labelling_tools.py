"""The exports of Label Studio, Prodigy and doccano."""

import json
from pathlib import Path

import pytest

from made_up import TICKETS
from wordsmooth import ShortTextClassifier
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.reading import read_labelled
from wordsmooth.sheets.options import ReadOptions

pytestmark = pytest.mark.usefixtures("wordsmooth")  # which works in a folder of its own


def saved(records, name="a.json"):
    Path(name).write_text(json.dumps(list(records)))
    return name


def read(*files, **flags):
    return read_labelled(list(map(Path, files)), ReadOptions(**flags), {})


def result(kind, value, question="topic"):
    return {"from_name": question, "to_name": "text", "type": kind, "value": value}


def chose(*labels, **facts):
    return {"result": [result("choices", {"choices": labels})], "was_cancelled": False, **facts}


def task(text, *annotations, **data):
    return {
        "id": 1,
        "data": {"note": text, **data},
        "annotations": annotations,
        "predictions": [chose("a model's own long guess")],
    }


def test_label_studios_export_trains_evaluates_and_is_predicted(wordsmooth):
    file = saved(task(text, chose(label)) for text, label in TICKETS)
    assert list(zip(read(file).texts, read(file).labels, strict=True)) == list(map(tuple, TICKETS))
    wordsmooth("train", file, "-o", "m")
    assert f"Accuracy on {len(TICKETS)} texts" in wordsmooth("evaluate", "m", file).out
    assert wordsmooth("predict", "m", file).out.startswith("id,note,topic,prediction,")


@pytest.mark.parametrize("imported", ["label", "topic"])
def test_the_annotators_labels_outrank_those_that_were_imported(imported):
    old = {imported: "old"}
    data = read(saved([task("one text", chose("x"), **old), task("two texts", **old)]))
    assert (data.labels, data.unlabelled) == (["x"], ["two texts"])


def test_a_skipped_task_is_unlabelled():
    skipped = chose("wrong", was_cancelled=True)
    data = read(saved([task("one text", skipped), task("two texts", skipped, chose("x"))]))
    assert (data.labels, data.unlabelled) == (["x"], ["one text"])
    assert "a.json: took 1 skipped task as unlabelled." in data.notices


def test_annotators_who_differ_give_one_label_and_a_notice():
    x, y = chose("x"), chose("y")
    answers = [(x, x), (y, x), (x, y, y), (x, x, chose("y", ground_truth=True))]
    data = read(saved(task(f"a text of {'a' * n}", *given) for n, given in enumerate(answers)))
    assert data.labels == ["x", "y", "y", "y"]
    assert any("differ on 2 texts" in notice for notice in data.notices)


def test_the_same_choices_in_another_order_agree():
    data = read(saved([task("one text", chose("x", "y"), chose("y", "x"))]))
    assert data.labels == [("x", "y")]
    assert not any("differ" in notice for notice in data.notices)


def test_of_two_questions_one_must_be_named_and_a_comment_is_neither():
    results = [result("textarea", {"text": ["hm"]}, "why"), *chose("x")["result"]]
    assert read(saved([task("one text", {"result": results})])).labels == ["x"]
    results.append(result("choices", {"choices": ["sad"]}, "mood"))
    file = saved([task("one text", {"result": results})])
    with pytest.raises(InputError, match="--label mood"):
        read(file)
    assert read(file, label=("mood",)).labels == ["sad"]


def test_a_damaged_task_is_named():
    with pytest.raises(InputError, match="row 2 is not a task of Label Studio"):
        read(saved([task("one text", chose("x")), task("two texts", "x")]))


@pytest.mark.parametrize("export", ["full", "minimal"])
def test_a_taxonomy_gives_a_label_and_its_parent(wordsmooth, export):
    def record(text, label):
        value = {"taxonomy": [["IT", label]]}
        if export == "minimal":
            return {"text": text, "topic": [value]}
        return task(text, {"result": [result("taxonomy", value)]})

    wordsmooth("train", saved(record(*ticket) for ticket in TICKETS), "-o", "m")
    model = ShortTextClassifier.load("m")
    assert (list(model.classes_), list(model.parents_)) == (["account", "hardware"], ["IT", "IT"])
    assert "100.0%" in wordsmooth("evaluate", "m", "a.json").out


def test_paths_of_any_depth_keep_their_own_parents():
    paths = [[["A", "B", "x"], ["top"]], [["C", "x"]]]
    file = saved({"text": f"t{n}", "label": [{"taxonomy": p}]} for n, p in enumerate(paths))
    assert read(file).pairs() == [(("x", "A > B"), ("top", "top")), (("x", "C"),)]


def verdicts(label, name="a.json"):
    answers = ["accept", "reject", "ignore"]
    return saved(({"text": f"{a} {label}", "label": label, "answer": a} for a in answers), name)


def test_rejecting_the_only_label_says_that_it_does_not_apply():
    data = read(verdicts("SPAM"))
    assert (data.labels, data.unlabelled) == (["SPAM", "not SPAM"], ["ignore SPAM"])


def test_rejecting_a_label_says_nothing_if_another_file_has_another():
    assert read(verdicts("SPAM"), verdicts("JOKE", "b.json")).labels == ["SPAM", "JOKE"]


@pytest.mark.parametrize(
    "span",
    [
        [0, 3, "thing"],
        {"id": 4, "label": "thing", "start_offset": 0, "end_offset": 3},
        {"start": 0, "end": 3, "label": "thing"},
        {"start": 0, "end": 3, "text": "one", "labels": ["thing"]},
    ],
)
def test_labels_of_spans_are_refused(span):
    for record in (
        {"text": "one text", "label": [span]},
        task("one text", {"result": [result("labels", {"start": 0, "end": 3, "labels": ["a"]})]}),
    ):
        with pytest.raises(InputError, match=r"row 1: .* labels spans"):
            read(saved([record]))
