import numpy as np
import pytest
import regex
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from scipy.special import softmax
from sklearn.svm import LinearSVC

from made_up import topical_corpus
from wordsmooth.classifier.model.calibration import UNCORRECTED, Correction, to_probabilities
from wordsmooth.classifier.model.head import head_scores
from wordsmooth.classifier.model.precision import precision_curve
from wordsmooth.classifier.model.tables import fold_tables
from wordsmooth.classifier.model.vocabulary import learn_vocabulary
from wordsmooth.classifier.training.mixing import HeldOut, cross_fitted
from wordsmooth.classifier.training.splits import validation_splits
from wordsmooth.classifier.views.spaces import build_design
from wordsmooth.errors import InputError
from wordsmooth.svm.joint import fit_svm
from wordsmooth.text.ngrams import character_ngrams
from wordsmooth.text.sequences import tokenise
from wordsmooth.text.terms import count_terms
from wordsmooth.text.tokens import words


@pytest.fixture(scope="module")
def features():
    terms = count_terms([f"{text} banana {text[:5]}" for text in topical_corpus(300, seed=0)[0]])
    vocabulary = learn_vocabulary(terms, classes=4)
    return terms, vocabulary, build_design(terms, vocabulary)


@pytest.mark.parametrize("classes", [3, 8, 19])
def test_the_solver_finds_the_same_weights_as_linear_svc(features, classes):
    design, rows = features[2], np.arange(50, 300)
    truth = np.random.default_rng(0).integers(classes, size=len(rows))
    class_weights = np.linspace(0.5, 2, classes)
    ours = fit_svm(design, rows, truth, class_weights=class_weights, C=0.3, passes=60, seed=0)
    expanded = sparse.hstack([design.terms, design.words @ design.parts], format="csr")
    reference = LinearSVC(
        C=0.3, class_weight=dict(enumerate(class_weights)), tol=1e-8, random_state=0
    )
    reference.fit(expanded[rows], truth)
    np.testing.assert_allclose(ours[:-1].T, reference.coef_, atol=1e-3)
    np.testing.assert_allclose(ours[-1], reference.intercept_, atol=1e-3)


def test_the_folded_tables_score_as_the_design_does(features):
    terms, vocabulary, design = features
    weights = np.random.default_rng(0).normal(size=design.zero_weights(4).shape).astype(np.float32)
    tables = fold_tables(weights, vocabulary)
    folded = tables.read(terms, vocabulary).scores(start=tables.biases)
    np.testing.assert_allclose(folded, design.scores(np.arange(300), weights), atol=0.01)


@given(st.lists(st.text("aC+#1 .,-\t\né中टी\u00a0\u0301😀")))
@example(["C++/C# a+b", "", "x"])
def test_the_fast_tokeniser_finds_the_same_words_as_the_plain_one(texts):
    found = tokenise(texts)
    tokens = np.array(found.words.to_pylist(), dtype=object)[found.ids]
    for row, text in enumerate(texts):
        ours = tokens[found.starts[row] : found.starts[row + 1]]
        assert [t for t in ours if not regex.fullmatch(r"[\p{P}\p{S}]", t)] == words(text)


@given(st.lists(st.text("ab中", min_size=1, max_size=7)))
def test_ngram_hashes_are_equal_just_where_the_ngrams_are(some):
    expected = [
        (owner, f" {word} "[start : start + n])
        for n in (3, 4, 5)
        for owner, word in enumerate(some)
        for start in range(len(word) + 3 - n)
    ]
    owners, hashes = character_ngrams(some, 3, 5)
    ngrams = [ngram for _, ngram in expected]
    assert list(owners) == [owner for owner, _ in expected]
    assert len(set(ngrams)) == len(set(hashes)) == len(set(zip(ngrams, hashes, strict=True)))


@given(
    arrays(np.int64, (4, 30), elements=st.integers(0, 8), fill=st.nothing()),
    st.booleans(),
    st.booleans(),
)
def test_no_split_trains_on_a_copy_the_future_or_the_same_group(columns, timed, grouped):
    truth, copies, times, groups = (np.unique(c, return_inverse=True)[1] for c in columns)
    try:
        splits = validation_splits(
            truth, copies, times if timed else None, groups if grouped else None, 0
        )
    except InputError:
        assert timed or grouped
        return
    tested = [row for _, test in splits for row in test]
    assert len(tested) == len(set(tested))
    for train, test in splits:
        assert not set(copies[train]) & set(copies[test])
        assert not timed or times[train].max() < times[test].min()
        assert not grouped or not set(groups[train]) & set(groups[test])


@pytest.mark.parametrize(
    ("rows", "classes", "validated"),
    [(10_000, 5000, 10_000), (25_000, 5000, 10_000), (60_000, 5000, 10_000), (60_000, 2, 60_000)],
)
def test_the_held_out_scores_are_bounded_and_the_training_rows_are_not(rows, classes, validated):
    splits = validation_splits(np.arange(rows) % classes, np.arange(rows), None, None, seed=0)
    assert sum(len(test) for _, test in splits) == validated
    assert {len(train) for train, _ in splits} == {rows * 4 // 5}


def test_a_bounded_validation_in_time_keeps_the_latest_rows():
    times = np.arange(60_000)
    ((train, test),) = validation_splits(times % 5000, times, times, None, seed=0)
    assert (train.max() + 1, test.max()) == (test.min(), times.max())


def test_a_rows_label_does_not_reach_its_own_probabilities():
    rng = np.random.default_rng(0)
    scores, taught = rng.normal(size=(2, 90, 3)).astype(np.float32), np.ones((90, 3), bool)
    truth, parts = scores[0].argmax(axis=1), np.arange(90) % 3
    before, after = (
        cross_fitted(HeldOut(scores, taught, labels), parts, np.ones(2), seed=0)
        for labels in (truth, np.where(parts == 0, 0, truth))
    )
    assert list((before == after).all(axis=1)) == list(parts == 0)


@given(
    arrays(np.float32, (5, 4), elements=st.integers(-400, 400).map(lambda n: n / 8)),
    st.builds(Correction, st.floats(0, 3), st.floats(0, 3), st.floats(-5, 5), st.floats(4, 1e6)),
)
def test_the_correction_keeps_the_best_class(scores, correction):
    assert list(to_probabilities(scores, correction).argmax(axis=1)) == list(scores.argmax(axis=1))
    np.testing.assert_allclose(to_probabilities(scores, UNCORRECTED), softmax(scores, 1), atol=1e-3)


def test_the_cutoff_is_the_widest_that_reaches_the_precision():
    confidence = np.array([0.9] * 20 + [0.8] * 10 + [0.7] * 10)
    right = np.array([True] * 29 + [False] * 11)
    curve = precision_curve(confidence, right)
    assert curve.cutoff(0.9) == (0.8, 0.75)
    assert curve.cutoff(0.95) == (0.9, 0.5)
    assert curve.cutoff(0.99) == (np.inf, 0)


def test_the_linear_part_of_a_stored_encoder_head_counts():
    embeddings = np.eye(2, dtype=np.float32)
    weights = np.array([[1.0, 0], [0, 2], [0, 3], [10, 20]])  # a landmark, two inputs, intercepts
    expected = [[11, 22], [10 + np.exp(-2), 23]]
    np.testing.assert_allclose(head_scores(embeddings, embeddings[:1], weights), expected, 1e-6)
