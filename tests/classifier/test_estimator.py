import pickle
import warnings
from datetime import date, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline

from made_up import LABELS, THEMES, TICKETS, planted_corpus, survey, topical_corpus
from wordsmooth import ShortTextClassifier
from wordsmooth.benchmark.tables import calibration_error
from wordsmooth.classifier.model import vocabulary
from wordsmooth.runtime.errors import InputError


def fitted(rows, **more):
    return ShortTextClassifier().fit(*zip(*rows, strict=True), **more)


@pytest.fixture(scope="module")
def model():
    return ShortTextClassifier().fit(*topical_corpus(3000, seed=0))


@pytest.fixture(scope="module")
def fresh():
    texts, labels = topical_corpus(4000, seed=1)
    return texts, np.array(labels)


def test_the_estimate_and_the_probabilities_hold_on_new_texts(model, fresh):
    texts, labels = fresh
    right = model.predict(texts) == labels
    assert 0.6 < right.mean() < 0.9
    assert model.estimate_.accuracy == pytest.approx(right.mean(), abs=0.03)
    assert model.estimate_.macro_f == pytest.approx(right.mean(), abs=0.03)
    assert calibration_error(model.predict_proba(texts).max(axis=1), right) < 0.03


def test_the_precision_asked_for_is_reached_at_the_coverage_promised(model, fresh):
    texts, labels = fresh
    answers = model.predict(texts, precision=0.95)
    labelled = np.not_equal(answers, None)
    assert np.mean(answers[labelled] == labels[labelled]) == pytest.approx(0.95, abs=0.02)
    assert labelled.mean() == pytest.approx(model.coverage(0.95), abs=0.06)


def test_a_label_less_likely_than_not_is_never_accepted(model, fresh):
    labelled = np.not_equal(model.predict(fresh[0], precision=0.3), None)
    confidence = model.predict_proba(fresh[0]).max(axis=1)
    assert confidence.min() < 0.5 < confidence[labelled].min() < 0.52
    with pytest.raises(InputError, match=r"such as 0\.95"):
        model.predict(fresh[0], precision=95)


def test_a_text_with_nothing_known_gets_the_base_rates_and_no_label():
    model = fitted([*TICKETS, ("printer broken?", "hardware")])
    texts = ["", "  ", "ʘʘʘ ʭʭʭ", "?", "printer"]
    assert list(model.model_.predict(texts).known) == [False] * 4 + [True]
    np.testing.assert_allclose(model.predict_proba(texts)[:4], [[6 / 13, 7 / 13]] * 4, rtol=1e-6)
    assert model.predict([]).shape == (0,)


@given(st.lists(st.text() | st.text("t012w ,", max_size=20), max_size=5))
def test_any_text_gets_the_same_probabilities_alone_and_an_explanation_that_adds_up(model, texts):
    together = model.predict_proba(texts)
    np.testing.assert_allclose(together.sum(axis=1), 1, rtol=1e-5)
    for text, row, why in zip(texts, together, model.explain(texts), strict=True):
        np.testing.assert_allclose(model.predict_proba([text])[0], row, atol=1e-5)
        assert why.bias + sum(why.words.values()) == pytest.approx(why.score, abs=1e-4)


def test_the_explanation_leads_with_the_telling_word():
    (why,) = fitted(TICKETS).explain(["it is the password again"])
    assert next(iter(why.words)) == "password"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            [(f"{t} in {n}", n) for n in ("C", "C++", "C#", "R") for t in ("sort", "read", "loop")],
            {f"open a socket in {n}": n for n in ("C", "C++", "C#", "R")},
        ),
        (
            [("टीम ने जीता", "खेल"), ("नया मैच", "खेल"), ("तेज़ बारिश", "मौसम"), ("कल धूप", "मौसम")],
            {"टीम मैच": "खेल", "बारिश होगी": "मौसम"},
        ),
        (
            [
                ("球队赢得比赛", "体育"),
                ("比赛很精彩", "体育"),
                ("明天有大雨", "天气"),
                ("大雨和大风", "天气"),
            ],
            {"今晚的比赛": "体育", "下大雨了": "天气"},
        ),
        (
            [("été chaud", "a"), ("un été", "a"), ("ete file", "b"), ("ete code", "b")],
            {"E\u0301TE\u0301": "a", "ETE": "b"},
        ),
        (TICKETS, {"pritner": "hardware", "passwrd": "account", "keyboards": "hardware"}),
        ([*TICKETS, ("refund my invoice", "billing")], {"invoice refund": "billing"}),
        ([("good", "yes"), ("bad", "no")], {"good": "yes", "bad": "no"}),
        ([("good", 7), ("fine", 7), ("👎", 3), ("so 👎", 3)], {"👎👎": 3, "fine": 7}),
    ],
)
def test_a_few_rows_in_any_script_are_enough(rows, expected):
    assert list(fitted(rows).predict(list(expected))) == list(expected.values())


def test_a_dozen_rows_never_make_it_certain():
    assert 0.9 < fitted(TICKETS).predict_proba(["printer"]).max() < 0.97


def test_a_class_of_one_is_kept_but_not_scored():
    model = fitted([*TICKETS, ("refund my invoice", "billing")])
    assert [f is None for f in model.estimate_.f_scores] == [False, True, False]
    assert 12 not in [row.row for row in model.likely_mislabelled_]


def test_the_end_of_a_long_document_counts():
    filler = " ".join(f"w{n % 3000}" for n in range(12_000))
    model = fitted((f"{filler} {text}", label) for text, label in TICKETS)
    assert list(model.predict([f"{filler} printer", f"{filler} password"])) == [
        "hardware",
        "account",
    ]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.text("ab ?é", max_size=8), st.integers(0, 3)), max_size=12))
def test_any_small_table_trains_to_finite_probabilities(rows):
    model = fitted([*rows, ("a", 0), ("a", 1)], unlabelled=["b a", "?"])
    np.testing.assert_allclose(model.predict_proba(["a b", "zz"]).sum(axis=1), 1, rtol=1e-5)


def test_copies_with_random_labels_are_estimated_at_chance():
    rng = np.random.default_rng(0)
    rows = [("".join(rng.choice(list("bcdfghjklm"), 8)), int(rng.integers(2))) for _ in range(200)]
    model = fitted(rows + [(text.upper(), label) for text, label in rows] * 3)
    assert model.estimate_.accuracy == pytest.approx(0.5, abs=0.1)
    assert model.coverage(0.95) < 0.05


def test_times_and_groups_expose_what_random_folds_hide():
    # Each week has its own word for each class, so the past says nothing of the future.
    rng = np.random.default_rng(0)
    words = [["".join(rng.choice(list("bcdfghjklm"), 6)) for _ in "ab"] for _ in range(100)]
    weeks = np.repeat(np.arange(100), 10)
    noise = ["".join(rng.choice(list("npqrstvwxz"), 6)) for _ in weeks]
    rows = [(f"{words[week][n % 2]} {noise[n]}", n % 2) for n, week in enumerate(weeks)]
    times = [date(2020, 1, 1) + timedelta(weeks=int(week)) for week in weeks]
    assert fitted(rows).estimate_.accuracy > 0.9
    forward, across = fitted(rows, times=times).estimate_, fitted(rows, groups=weeks).estimate_
    assert (forward.method, forward.texts, across.method) == ("time", 300, "group")
    assert max(forward.accuracy, across.accuracy) < 0.65


def test_flipped_labels_head_the_list_of_suspects():
    rows = [(f"{text} {n}", label) for n in range(10) for text, label in TICKETS]
    rows[0], rows[47] = (rows[0][0], "account"), (rows[47][0], "hardware")
    suspects = fitted(rows).likely_mislabelled_
    assert {(s.row, s.suggestion) for s in suspects} == {(0, "hardware"), (47, "account")}


def test_unlabelled_text_helps_when_labels_are_few(fresh):
    few, pile = topical_corpus(80, seed=2), topical_corpus(5000, seed=3)[0]
    alone, helped = (ShortTextClassifier().fit(*few, more).score(*fresh) for more in (None, pile))
    assert helped > alone + 0.05


def test_a_full_vocabulary_keeps_its_commonest_entries(monkeypatch, fresh):
    monkeypatch.setattr(vocabulary, "MOST_SCORES", 4 * 1000)
    model = ShortTextClassifier().fit(*topical_corpus(3000, seed=0))
    assert len(model.model_.vocabulary.words) == 500
    assert model.score(*fresh) == pytest.approx(model.estimate_.accuracy, abs=0.03)


def test_the_number_of_jobs_does_not_change_the_model(tmp_path):
    texts, labels = topical_corpus(1000, seed=0)
    for jobs in (1, 3):
        ShortTextClassifier(n_jobs=jobs).fit(texts, labels, texts[:99]).save(tmp_path / str(jobs))
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()


def test_it_works_in_scikit_learns_tools():
    texts, labels = planted_corpus(40)
    pipeline = clone(Pipeline([("model", ShortTextClassifier())]))
    search = GridSearchCV(pipeline, {"model__random_state": [0, 1]}, cv=2, scoring="neg_log_loss")
    search.fit(texts, labels)
    assert list(search.classes_) == sorted(LABELS)
    assert pickle.loads(pickle.dumps(search.best_estimator_)).score(texts, labels) > 0.75


@pytest.mark.parametrize("names", [("X", "y"), ("texts", "labels")])
def test_the_texts_and_labels_can_be_passed_by_either_name(names):
    given = dict(zip(names, zip(*TICKETS, strict=True), strict=True))
    model, texts = ShortTextClassifier().fit(**given), {names[0]: ["printer"]}
    assert model.score(**given) == 1 and list(model.predict(**texts)) == ["hardware"]
    assert model.predict_proba(**texts).argmax() == 1
    with pytest.raises(TypeError, match="multiple values"):
        model.predict(X=["a"], texts=["b"])


def test_numbers_are_not_scored_against_strings():
    with pytest.raises(InputError, match="both be strings"):
        fitted([("good", "1"), ("bad", "0")]).score(["good"], [1])


def test_without_a_random_state_each_fit_has_its_own_folds():
    rows = topical_corpus(300, seed=0)
    first, second = (ShortTextClassifier(random_state=None).fit(*rows) for _ in range(2))
    assert (first.predict_proba(rows[0]) != second.predict_proba(rows[0])).any()


@pytest.mark.parametrize("table", [pl.DataFrame, pa.table])
def test_polars_and_arrow_give_what_lists_do(table):
    texts, themes = survey(200, seed=0)
    columns = {"text": texts, "themes": themes, "wave": [1, 2] * 100, "weight": [1.0, 2.5] * 100}
    columns |= {"areas": [[THEMES[name] for name in row] for row in themes]}
    book = {"label": list(THEMES), "description": ["a", None, "c", "d", "e"]}

    def shares(rows, codebook, by):
        model = ShortTextClassifier().fit(
            rows["text"],
            rows["themes"],
            parents=rows["areas"],
            groups=rows["wave"],
            sample_weight=rows["weight"],
            codebook=codebook,
        )
        assert model.score(rows["text"], rows["themes"], rows["weight"]) > 0.8
        return model.shares(
            rows["text"], (rows["text"], rows["themes"]), by=by, weights=rows["weight"]
        )

    by = {"wave": columns["wave"]}
    with warnings.catch_warnings(action="ignore"):  # the texts are not English
        pd.testing.assert_frame_equal(
            shares(table(columns), table(book), table(by)), shares(columns, pd.DataFrame(book), by)
        )
    marks = {name: [int(name in row) for row in themes] for name in THEMES}
    assert ShortTextClassifier().fit(texts, table(marks)).predict(texts).shape == (200, 5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"labels": ["x", "x"]}, "2 to 5,000 classes"),
        ({"labels": ["x"]}, "2 texts and 1 labels"),
        ({"labels": ["x", None]}, "none missing"),
        ({"labels": [1.0, np.nan]}, "none missing"),
        ({"texts": ["a", np.nan]}, "index 1 is nan"),
        ({"texts": ["", " "]}, "has any words"),
        ({"texts": ["a", "b" * 1_000_001]}, "index 1 is over the limit"),
        ({"times": [1, 1]}, "nothing to validate on"),
    ],
)
def test_bad_training_data_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        ShortTextClassifier().fit(**{"texts": ["a", "b"], "labels": ["x", "y"]} | arguments)
