import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from made_up import THEMES, survey, two_level_corpus
from wordsmooth import ShortTextClassifier
from wordsmooth.sheets.labels.parents import paired

PILE, LABELS, PARENTS = two_level_corpus(4000, seed=1)
NAMES = [f"{p} > {n}" if n == "other" else n for n, p in zip(LABELS, PARENTS, strict=True)]


@pytest.fixture(scope="module")
def model():
    texts, labels, parents = two_level_corpus(4000, seed=0)
    return ShortTextClassifier().fit(texts, labels, parents=parents)


def test_a_label_under_two_parents_is_two_classes(model):
    classes = ["lost", "card > other", "loan > other", "rate"]
    assert (list(model.classes_), list(model.parents_)) == (classes, ["card"] * 2 + ["loan"] * 2)
    assert set(model.predict(PILE)) == set(classes)
    assert np.mean(model.predict(PILE) == NAMES) == model.score(PILE, NAMES)
    assert model.score(PILE, LABELS) == np.mean(
        [n.endswith(m) for n, m in zip(model.predict(PILE), LABELS, strict=True)]
    )


@given(st.sampled_from(["precision", "confidence"]), st.floats(0.05, 0.99))
def test_a_label_and_its_parent_never_disagree(model, bound, value):
    texts = PILE[:300]
    labels, parents = (f(texts, **{bound: value}) for f in (model.predict, model.predict_parents))
    given_pairs = {pair for pair in zip(labels, parents, strict=True) if pair[0]}
    assert given_pairs <= set(zip(model.classes_, model.parents_, strict=True))


def test_a_text_too_unsure_for_a_label_gets_a_parent_that_keeps_the_promise(model):
    labels, parents = (f(PILE, precision=0.95) for f in (model.predict, model.predict_parents))
    labelled, has_parent = labels.astype(bool), parents.astype(bool)
    assert np.mean((labels == NAMES)[labelled]) > 0.935
    assert np.mean(has_parent[~labelled]) > 0.7
    assert np.mean((parents == PARENTS)[has_parent & ~labelled]) > 0.935


def test_several_labels_bring_just_their_parents():
    model = ShortTextClassifier().fit(*survey(600, seed=0), parents=THEMES)
    texts = survey(300, seed=1)[0]
    expected = [{THEMES[label] for label in row} for row in model.predict(texts)]
    assert list(map(set, model.predict_parents(texts))) == expected
    assert max(map(len, expected)) > 1


def test_a_label_with_no_parent_is_refused():
    with pytest.raises(ValueError, match="'b' has no parent"):
        ShortTextClassifier().fit(["x", "y"], ["a", "b"], parents={"a": "top"})


@given(st.lists(st.lists(st.sampled_from(list(THEMES)), unique=True)), st.booleans())
def test_parents_may_be_listed_for_each_label_or_once_in_any_order(rows, once):
    rows = [(name,) for name in THEMES] + list(map(tuple, rows))
    above = [tuple(THEMES[name] for name in row) for row in rows]
    above = [tuple(sorted(set(row))) for row in above] if once else above
    assert paired(rows, above, str) == [tuple((n, THEMES[n]) for n in row) for row in rows]
