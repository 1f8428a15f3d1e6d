import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import SVC

from wordsmooth.svm import rbf
from wordsmooth.svm.learner import SvmSettings, svm_predictions


def texts(classes, seed=0):
    rng = np.random.default_rng(seed)
    truth = rng.choice(classes, 400)
    counts = rng.poisson(0.03 + 0.1 * (np.arange(80) % 8 == truth[:, None]))
    return sparse.csr_array(counts.astype(float)), truth


@pytest.mark.parametrize("classes", [[1, 5], [0, 2, 3, 7]])
@pytest.mark.parametrize("gamma", [0.01, 0.3])
def test_it_predicts_what_libsvms_own_kernel_does(classes, gamma, monkeypatch):
    monkeypatch.setattr(rbf, "_NUMBERS_AT_ONCE", 9000)  # several blocks of test rows
    counts, truth = texts(classes)
    ours = rbf.rbf_predictions(counts[:300], truth[:300], counts[300:], gamma, [3, 100])
    for cost, predicted in zip([3, 100], ours, strict=True):
        model = SVC(C=cost, gamma=gamma).fit(counts[:300], truth[:300])
        assert list(predicted) == list(model.predict(counts[300:]))
        assert len(set(predicted)) > 1


def test_gamma_is_one_over_the_features_that_training_has():
    counts, truth = texts([0, 1, 2])
    padded = sparse.hstack([counts, sparse.csr_array((400, 900))], format="csr")
    split = np.arange(300), np.arange(300, 400)
    (ours,), _ = svm_predictions(padded, truth, [split], SvmSettings(C=5, kernel="rbf"))
    theirs = SVC(C=5, gamma="auto").fit(counts[:300], truth[:300]).predict(counts[300:])
    assert list(ours) == list(theirs)
