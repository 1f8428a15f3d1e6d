"""`LinearSVC`'s objective, method and stopping rule, for texts too many for the processor's cache.

LIBLINEAR visits the rows in random order, and on a large corpus mostly waits for memory. Here they
are shuffled once, and each pass then takes runs of neighbouring rows in random order.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numba import njit
from scipy import sparse

_RUN = 128


@dataclass
class ConvergingSvm:
    """One-against-rest SVMs with squared hinge loss. The names are those of `LinearSVC`."""

    C: float
    tol: float
    random_state: int
    max_iter: int = 1000

    def fit(self, features: sparse.csr_array, target: np.ndarray) -> Self:
        rng = np.random.default_rng(self.random_state)
        order = rng.permutation(len(target))
        rows, target = features[order].astype(np.float32), target[order]
        # Unsigned indices spare Numba its check for negative ones.
        arrays = rows.indptr.astype(np.uint32), rows.indices.astype(np.uint32), rows.data
        self.classes_ = np.flatnonzero(np.bincount(target))
        positives = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        self._weights = np.zeros((len(positives), rows.shape[1] + 1))
        self.n_iter_ = max(
            _descend(*arrays, target == code, 0.5 / self.C, self.tol, self.max_iter, rng, weights)
            for code, weights in zip(positives, self._weights, strict=True)
        )
        return self

    def decision_function(self, features: sparse.csr_array) -> np.ndarray:
        """Shape (texts, classes), or (texts,) for two classes."""
        scores = features @ self._weights[:, :-1].T + self._weights[:, -1]
        return scores.ravel() if len(self.classes_) == 2 else scores

    def predict(self, features: sparse.csr_array) -> np.ndarray:
        scores = self.decision_function(features)
        return self.classes_[scores.argmax(axis=1) if scores.ndim == 2 else (scores > 0) * 1]


@njit(cache=True, fastmath={"contract", "reassoc"})
def _descend(
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    positive: np.ndarray,
    ridge: float,
    tol: float,
    most_passes: int,
    rng: np.random.Generator,
    weights: np.ndarray,
) -> int:
    """Dual coordinate descent with shrinking. It fills `weights` and counts the passes."""
    alpha, awake = np.zeros(len(positive)), np.ones(len(positive), np.bool_)
    active, intercept, slack, passes = np.arange(len(positive)), 0.0, np.inf, 0
    while passes < most_passes:
        passes += 1
        high, low = -np.inf, np.inf
        for run in np.argsort(rng.random(-(-len(active) // _RUN))):
            for row in active[run * _RUN : (run + 1) * _RUN]:
                score, length = intercept, 1 + ridge
                for entry in range(starts[row], starts[row + 1]):
                    score += weights[columns[entry]] * values[entry]
                    length += values[entry] ** 2
                sign = 1.0 if positive[row] else -1.0
                gradient = sign * score - 1 + ridge * alpha[row]
                if alpha[row] == 0 and gradient >= 0:
                    awake[row] = gradient <= slack  # far outside the margin, a row can rest
                    high, low = max(high, 0.0), min(low, 0.0)
                    continue
                high, low = max(high, gradient), min(low, gradient)
                step = max(-gradient / length, -alpha[row])
                alpha[row] += step
                intercept += sign * step
                for entry in range(starts[row], starts[row + 1]):
                    weights[columns[entry]] += sign * step * values[entry]
        if high - low > tol:
            active, slack = active[awake[active]], high if high > 0 else np.inf
        elif len(active) < len(positive):
            active, slack, awake[:] = np.arange(len(positive)), np.inf, True
        else:
            break
    weights[-1] = intercept
    return passes
