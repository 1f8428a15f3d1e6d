import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score

from made_up import THEMES, survey
from tiny_encoder import write_encoder
from wordsmooth import ShortTextClassifier

PILE, ANSWERS = survey(3000, seed=1)


@pytest.fixture(scope="module")
def model():
    return ShortTextClassifier().fit(*survey(2500, seed=0))


def marks(rows):
    return np.array([[name in row for name in sorted(THEMES)] for row in rows])


def micro_f(predicted):
    return f1_score(marks(ANSWERS), marks(predicted), average="micro")


def test_a_text_gets_each_of_its_labels_or_none(model):
    texts = ["pricea priceb staffa staffb mno", "appa appb mno", "mno quv xyz"]
    assert list(map(set, model.predict(texts))) == [{"price", "staff"}, {"app"}, set()]


def test_the_estimate_is_what_new_texts_score(model):
    predicted = model.predict(PILE)
    assert model.estimate_.micro_f == pytest.approx(micro_f(predicted), abs=0.02)
    assert model.estimate_.accuracy == pytest.approx(model.score(PILE, ANSWERS), abs=0.03)
    assert f1_score(marks(ANSWERS), marks(predicted), average=None).min() > 0.7


def test_each_probability_is_calibrated(model):
    probabilities, truth = model.predict_proba(PILE), marks(ANSWERS)
    np.testing.assert_allclose(probabilities.mean(axis=0), truth.mean(axis=0), atol=0.015)
    bins = (probabilities * 5).astype(int).ravel()
    assert np.abs(np.bincount(bins, (probabilities - truth).ravel())).sum() < 0.02 * truth.size


def test_a_precision_holds_for_each_label_given_and_only_removes_labels(model):
    sure, every = marks(model.predict(PILE, precision=0.98)), marks(model.predict(PILE))
    assert marks(ANSWERS)[sure].mean() > 0.97 > marks(ANSWERS)[every].mean()
    assert sure.sum() > every.sum() / 3
    assert not (sure & ~every).any()


def test_each_label_is_explained_by_its_own_words(model):
    (reasons,) = model.explain(["pricea priceb staffa staffb"])
    assert {name: next(iter(why.words))[:-1] for name, why in reasons.items()} == {
        "price": "price",
        "staff": "staff",
    }


def test_a_missing_label_is_suspected():
    texts, labels = survey(1500, seed=0)
    texts[7], labels[7] = "pricea priceb pricec waita waitb waitc", ["wait"]
    found = {s.row: s for s in ShortTextClassifier().fit(texts, labels).likely_mislabelled_[:20]}
    assert (found[7].label, found[7].suggestion) == (["wait"], ["price", "wait"])


def test_the_order_and_container_of_the_labels_change_nothing():
    texts, labels = survey(200, seed=0)
    forms = labels, [row[::-1] for row in labels], pd.Series(map(set, labels))
    first, *others = (ShortTextClassifier().fit(texts, y).predict_proba(PILE[:50]) for y in forms)
    for other in others:
        np.testing.assert_array_equal(other, first)


@pytest.mark.parametrize("distil", [False, True])
def test_an_encoder_finds_themes_in_words_that_no_labelled_text_has(tmp_path, distil):
    vectors = {
        word: np.eye(6)[place + 1]
        for place, name in enumerate(THEMES)
        for word in [*(name + letter for letter in "abcdefghijkl"), "ʘʭʬʩʪ"[place] * 4]
    }
    texts, labels = survey(300, seed=0)
    pile = [text.replace("staffa", "ʬʬʬʬ").replace("staffb", "ʬʬʬʬ") for text in PILE]
    encoder = write_encoder(tmp_path / "encoder", vectors)
    model = ShortTextClassifier(encoder=encoder, distil=distil).fit(texts, labels, pile)
    alone = ShortTextClassifier().fit(texts, labels, pile)
    ours, without = (m.predict_proba(["ʬʬʬʬ ʬʬʬʬ mno"])[0] for m in (model, alone))
    assert model.classes_[ours.argmax()] == "staff"
    assert ours.max() > 2 * without[ours.argmax()]
    assert micro_f(model.predict(PILE)) > 0.85


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ([["a"], "b", ["a"]], "Some labels are lists"),
        ([[], [], ["a"]], "2 to 1,000 classes"),
        ([["a", None], ["b"], ["a"]], "string or a number"),
    ],
)
def test_unfit_lists_are_refused(labels, cause):
    with pytest.raises(ValueError, match=cause):
        ShortTextClassifier().fit(["x", "y", "z"], labels)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, pd.DataFrame, np.ndarray.tolist])
def test_an_indicator_matrix_is_answered_in_kind(tmp_path, form):
    texts, labels = survey(200, seed=0)
    table = np.insert(marks(labels), 2, 0, axis=1).astype(int)  # a column that nobody marked
    ShortTextClassifier().fit(texts, form(table)).save(tmp_path / "model")
    model, named = (
        ShortTextClassifier.load(tmp_path / "model"),
        ShortTextClassifier().fit(texts, labels),
    )
    assert list(model.classes_) == list(range(6))
    assert (model.predict(PILE) == np.insert(marks(named.predict(PILE)), 2, 0, axis=1)).all()
    assert (model.predict_proba(PILE) == np.insert(named.predict_proba(PILE), 2, 0, axis=1)).all()
    assert model.score(texts, table) == named.score(texts, labels)


def test_an_indicator_matrix_works_in_scikit_learns_tools():
    texts, labels = survey(300, seed=0)
    assert (
        cross_val_score(ShortTextClassifier(), texts, marks(labels), cv=2, scoring="f1_micro").min()
        > 0.8
    )
    search = GridSearchCV(
        ShortTextClassifier(), {"balanced": [False, True]}, cv=2, scoring="roc_auc"
    )
    assert search.fit(texts, marks(labels)).best_score_ > 0.9


@pytest.mark.parametrize("form", [list, pd.Series])
def test_lists_of_labels_cross_validate_as_their_indicator_matrix_does(form):
    texts, labels = survey(300, seed=0)
    numbered = [np.flatnonzero(row).tolist() for row in marks(labels)]
    lists, matrix = (
        cross_val_score(ShortTextClassifier(), texts, y, cv=KFold(2))
        for y in (form(numbered), marks(labels))
    )
    assert list(lists) == list(matrix) and lists.min() > 0.7


def test_each_label_is_given_from_its_own_cutoff(model):
    cutoffs = np.array(model.model_.task.cutoffs, np.float32)
    assert len(set(cutoffs)) > 2
    assert (marks(model.predict(PILE)) == (model.predict_proba(PILE) >= cutoffs)).all()
    assert (marks(model.predict(PILE)) != (model.predict_proba(PILE) >= 0.5)).any()
