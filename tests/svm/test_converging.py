import numpy as np
import pyarrow as pa
import pytest
from scipy import sparse
from sklearn.multiclass import OneVsOneClassifier
from sklearn.svm import LinearSVC

from made_up import topical_corpus
from wordsmooth.corpora.tokens import token_table
from wordsmooth.svm.converging import Problem, solve
from wordsmooth.svm.learner import SvmSettings, svm_predictions
from wordsmooth.svm.newton import newton_scores

TRAINING = [
    np.arange(700),
    np.arange(300, 1000),
    np.arange(50),
    np.arange(0, 1000, 3),
    np.arange(9),
]
PROBLEMS = [Problem(split, code) for split in range(5) for code in range(4)]


@pytest.fixture(scope="module")
def corpus():
    texts, labels = topical_corpus(1000, seed=0)
    table = token_table(pa.array([[], *map(str.split, texts[1:])]), labels)
    return table.counts(), table.truth


def test_each_lane_finds_the_same_scores_as_linear_svc(corpus):
    counts, truth = corpus
    for (split, code, _), scores, converged in solve(
        *corpus, TRAINING, PROBLEMS, C=0.1, tol=1e-5, seed=0
    ):
        rows = TRAINING[split]
        if (truth[rows] == code).any():
            reference = LinearSVC(C=0.1, tol=1e-8, random_state=0).fit(
                counts[rows], truth[rows] == code
            )
            np.testing.assert_allclose(scores, reference.decision_function(counts), atol=1e-3)
        assert converged


def test_a_result_depends_on_the_seed_and_not_on_the_other_problems(corpus):
    def last(problems, seed):
        return list(solve(*corpus, TRAINING, problems, C=0.1, tol=0.1, seed=seed))[-1][1]

    assert np.array_equal(last(PROBLEMS[:7], 0), last(PROBLEMS[6:7], 0))
    assert not np.array_equal(last(PROBLEMS[:7], 0), last(PROBLEMS[:7], 1))


def test_running_out_of_passes_is_reported(corpus):
    solved = solve(*corpus, TRAINING, PROBLEMS[:1], C=0.1, tol=1e-6, seed=0, most_passes=2)
    assert [converged for *_, converged in solved] == [False]


@pytest.mark.parametrize("solver", ["auto", "liblinear", "libsvm"])
def test_every_solver_predicts_only_classes_that_its_split_trained_on(corpus, solver):
    truth = corpus[1]
    everything = np.arange(1000)
    splits = [(everything[np.isin(truth, codes)], everything) for codes in ([1, 2, 3], [2])]
    (three, one), unconverged = svm_predictions(*corpus, splits, SvmSettings(solver, 0.1, None, 0))
    assert (set(three), set(one), unconverged) == ({1, 2, 3}, {2}, 0)
    assert np.mean(three == truth) > 0.65


@pytest.mark.parametrize("columns", [0, 800])
@pytest.mark.parametrize("codes", [[0, 1, 2, 3], [5, 3, 3, 3]])
def test_newtons_method_agrees_with_linear_svc_on_unscaled_vectors(corpus, columns, codes):
    counts, truth = corpus[0], np.array(codes)[corpus[1]]
    vectors = 10 * counts @ np.random.default_rng(0).normal(size=(counts.shape[1], 5))
    words, train = counts[:, :columns], np.arange(700)
    classes, scores, converged = newton_scores(words, vectors, train, truth[train], C=1.0)
    both = sparse.hstack([words, sparse.csr_array(vectors)]).toarray()
    reference = LinearSVC(dual=False, tol=1e-9, max_iter=10_000).fit(both[train], truth[train])
    expected = reference.decision_function(both).reshape(1000, -1)
    assert converged
    assert list(classes) == list(reference.classes_)
    np.testing.assert_allclose(scores[:, -expected.shape[1] :], expected, atol=0.03)


def test_a_vote_between_pairs_agrees_with_scikit_learns():
    rng = np.random.default_rng(0)
    truth = rng.integers(5, size=600)
    features = sparse.csr_array(np.eye(5)[truth] + rng.normal(0, 0.6, (600, 5)))
    train, test = np.arange(400), np.arange(400, 600)
    (ours,), _ = svm_predictions(features, truth, [(train, test)], SvmSettings(in_pairs=True), 1e-3)
    theirs = OneVsOneClassifier(LinearSVC()).fit(features[train], truth[train])
    assert np.mean(ours == theirs.predict(features[test])) > 0.98
