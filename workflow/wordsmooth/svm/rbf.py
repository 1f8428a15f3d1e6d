"""LibSVM with its default kernel, exp(-γ |x - y|²), computed from sparse products.

The kernel is a(x) a(y) (1 + s(x, y)), with a(x) = exp(-γ |x|²) and s(x, y) = exp(2γ x·y) - 1. Most
pairs of short texts share no word, so s is sparse. That makes this several times as fast as `SVC`'s
own kernel, with the same result. The training kernel takes 8 bytes for each pair of rows.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

_NUMBERS_AT_ONCE = 2**23


def feature_count(training: sparse.csr_array) -> int:
    """The columns that some row has. LibSVM's default γ is one over this."""
    return max(1, len(np.unique(training.indices)))


def rbf_predictions(
    training: sparse.csr_array,
    truth: np.ndarray,
    test: sparse.csr_array,
    gamma: float,
    costs: Sequence[float],
) -> np.ndarray:
    """The class of each test row, for each cost: shape (costs, rows)."""
    from sklearn.svm import SVC  # importing it takes longer than most jobs of our own solver

    if np.ptp(truth) == 0:
        return np.full((len(costs), test.shape[0]), truth[0])
    order = np.argsort(truth, kind="stable")  # then LibSVM reads the kernel in runs
    training, truth = training[order].astype(np.float64), truth[order]

    def factors(rows: sparse.csr_array) -> tuple[np.ndarray, sparse.csr_array]:
        """a for each of `rows`, and s between each of them and each training row."""
        shared = rows @ training.T
        shared.data = np.expm1(2 * gamma * shared.data)  # the matrix's own method would sort it
        return np.exp(-gamma * rows.power(2).sum(axis=1)), shared

    scale, shared = factors(training)
    kernel = shared.toarray()
    kernel += 1
    kernel *= scale
    kernel *= scale[:, None]
    models = [SVC(C=cost, kernel="precomputed").fit(kernel, truth) for cost in costs]
    del kernel
    classes = models[0].classes_
    block = max(1, _NUMBERS_AT_ONCE // max(len(truth), len(classes) ** 2))
    winners = []
    for start in range(0, test.shape[0], block):
        own, shared = factors(test[start : start + block])
        by_class = [shared[:, np.flatnonzero(truth == code)] for code in classes]
        winners.append([_votes(m, truth, scale, own, by_class).argmax(axis=1) for m in models])
    return classes[np.hstack(winners)]


def _votes(
    model: Any,
    truth: np.ndarray,
    scale: np.ndarray,
    own: np.ndarray,
    by_class: Sequence[sparse.csr_array],
) -> np.ndarray:
    """The pairs of classes that each class wins, for each test row: shape (rows, classes).

    `scale` is a for the training rows and `own` for the test rows. `by_class` is s between the test
    rows and each class's training rows.
    """
    count = len(model.classes_)
    sign = -1 if count == 2 else 1  # for two classes, scikit-learn turns LibSVM's signs round
    # A support vector has a coefficient against each class but its own.
    coefficients = np.zeros((len(truth), count - 1))
    coefficients[model.support_] = sign * model.dual_coef_.T
    coefficients *= scale[:, None]
    sums = np.empty((count, count - 1, len(own)))
    for number, code in enumerate(model.classes_):
        mine = coefficients[truth == code]
        sums[number] = (by_class[number] @ mine + mine.sum(axis=0)).T
    first, second = np.triu_indices(count, 1)
    scores = own * (sums[first, second - 1] + sums[second, first])
    winner = np.where(scores > -sign * model.intercept_[:, None], first[:, None], second[:, None])
    places = winner + count * np.arange(len(own))
    return np.bincount(places.ravel(), minlength=count * len(own)).reshape(-1, count)
