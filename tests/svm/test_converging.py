import numpy as np
import pyarrow as pa
import pytest
from sklearn.svm import LinearSVC

from made_up import topical_corpus
from wordsmooth.svm.converging import ConvergingSvm
from wordsmooth.svm.learner import SvmSettings, fit_quietly, make_svm
from wordsmooth.text.counts import count_words


@pytest.fixture(scope="module")
def corpus():
    texts, labels = topical_corpus(1000, seed=0)
    counts = count_words(pa.array([[], *map(str.split, texts[1:])]))[0]
    return counts, np.unique(labels, return_inverse=True)[1]


@pytest.mark.parametrize("codes", [[0, 1, 2, 3], [7, 2, 2, 4], [5, 3, 3, 3], [False] * 3 + [True]])
def test_it_finds_the_same_scores_as_linear_svc(corpus, codes):
    counts, target = corpus[0], np.array(codes)[corpus[1]]
    ours = ConvergingSvm(C=0.1, tol=1e-6, random_state=0)
    assert fit_quietly(ours, counts[:700], target[:700])
    reference = LinearSVC(C=0.1, tol=1e-8, random_state=0).fit(counts[:700], target[:700])
    np.testing.assert_allclose(
        ours.decision_function(counts), reference.decision_function(counts), atol=1e-4
    )
    assert list(ours.predict(counts)) == list(reference.predict(counts))


def test_a_seed_fixes_the_result(corpus):
    scores = [
        ConvergingSvm(0.1, 0.1, s).fit(*corpus).decision_function(corpus[0]) for s in (0, 0, 1)
    ]
    assert np.array_equal(scores[0], scores[1])
    assert not np.array_equal(scores[0], scores[2])


def test_running_out_of_passes_is_reported(corpus):
    assert not fit_quietly(ConvergingSvm(C=0.1, tol=1e-6, random_state=0, max_iter=2), *corpus)


@pytest.mark.parametrize(
    ("solver", "texts", "kind"),
    [("auto", 50_000, LinearSVC), ("auto", 50_001, ConvergingSvm), ("liblinear", 10**6, LinearSVC)],
)
def test_only_auto_leaves_linear_svc_and_only_for_many_texts(solver, texts, kind):
    assert type(make_svm(SvmSettings(solver, 0.1, None, 0), texts)) is kind
