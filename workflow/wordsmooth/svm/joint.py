"""One-against-rest linear SVMs for all classes at once, by dual coordinate descent.

The objective is LIBLINEAR's: squared hinge loss, an L2 penalty, and a penalised intercept.
One visit to a row updates every class, so the row is read once and the inner loops vectorise.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import presence
from wordsmooth.svm.lanes import any_nonzero, compiled, load, maximum, store

_LANES = 8


@dataclass(frozen=True)
class Design:
    """A row per text: `[terms, words @ parts, 1]`, for words and pairs, n-grams and the intercept.

    The product stays unexpanded, since it would take ten times the memory.
    """

    terms: sparse.csr_array
    words: sparse.csr_array
    parts: sparse.csr_array

    @property
    def term_count(self) -> int:
        return self.terms.shape[1]

    def zero_weights(self, classes: int) -> np.ndarray:
        """A view's weights have shape (terms + n-grams + 1, classes)."""
        return np.zeros((self.term_count + self.parts.shape[1] + 1, classes), np.float32)

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Shape (rows, classes)."""
        by_spelling = self.words[rows] @ (self.parts @ weights[self.term_count : -1])
        return self.terms[rows] @ weights[: self.term_count] + by_spelling + weights[-1]


class _Csr(NamedTuple):
    """A sparse matrix in a form that Numba takes."""

    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray


class _CsrDesign(NamedTuple):
    """A `Design`, with its number of term columns and the most entries that any row has."""

    terms: _Csr
    words: _Csr
    parts: _Csr
    term_count: int
    longest: int


def fit_svm(
    design: Design,
    rows: np.ndarray,
    truth: sparse.csr_array,
    *,
    row_weights: np.ndarray,
    class_weights: np.ndarray,
    C: float,
    passes: int,
    seed: int,
    variances: np.ndarray | None = None,
) -> np.ndarray:
    """Train on `rows`, whose classes `truth` marks in shape (rows, classes). Returns the weights.

    A class's weight scales the cost of its own rows in its own SVM, and a row's weight its
    cost in all of them, as in `LinearSVC`. `variances`, in the shape of the weights, scale each
    feature by their root in that class's SVM; no feature may then recur in a row.
    """
    shape = design.term_count + design.parts.shape[1] + 1, len(class_weights)
    weights = np.zeros(shape[0] * shape[1] + _LANES, np.float32)
    rng = np.random.default_rng(seed)
    order = np.concatenate([rng.permutation(len(rows)) for _ in range(passes)])
    terms, words, parts, marks = map(_csr, (design.terms, design.words, design.parts, truth))
    sizes = np.diff(design.terms.indptr) + presence(design.words) @ np.diff(design.parts.indptr)
    _descend(
        _CsrDesign(terms, words, parts, design.term_count, int(sizes.max())),
        rows=rows,
        order=order,
        truth=marks,
        row_weights=row_weights.astype(np.float32),
        own_costs=(C * class_weights).astype(np.float32),
        other_cost=C,
        variances=None if variances is None else np.pad(variances.ravel(), (0, _LANES)),
        weights=weights,
    )
    return weights[:-_LANES].reshape(shape)


def _csr(matrix: sparse.csr_array) -> _Csr:
    """Unsigned, since Numba checks every signed index for whether it counts from the end."""
    starts, columns = (a.astype(np.int32, copy=False) for a in (matrix.indptr, matrix.indices))
    return _Csr(starts.view(np.uint32), columns.view(np.uint32), matrix.data)


@compiled
def _expand(design: _CsrDesign, row: int, columns: np.ndarray, values: np.ndarray) -> int:
    """Write a row's features but for the intercept, and count them. An n-gram can recur."""
    terms, words, parts = design.terms, design.words, design.parts
    count, one = np.uint64(0), np.uint64(1)
    for entry in range(terms.starts[row], terms.starts[row + 1]):
        columns[count], values[count] = terms.columns[entry], terms.values[entry]
        count += one
    for entry in range(words.starts[row], words.starts[row + 1]):
        word, weight = words.columns[entry], words.values[entry]
        for inner in range(parts.starts[word], parts.starts[word + 1]):
            columns[count] = design.term_count + parts.columns[inner]
            values[count] = weight * parts.values[inner]
            count += one
    return int(np.int64(count))


@compiled
def _squared_length(columns: np.ndarray, values: np.ndarray, zeros: np.ndarray) -> float:
    """The squared length of a row whose columns can recur. It leaves `zeros` as it found it."""
    total = 0.0
    for entry, column in enumerate(columns):
        total += values[entry] * (values[entry] + 2 * zeros[column])
        zeros[column] += values[entry]
    for column in columns:
        zeros[column] = 0
    return total


@compiled
def _descend(
    design: _CsrDesign,
    rows: np.ndarray,
    order: np.ndarray,
    truth: _Csr,
    row_weights: np.ndarray,
    own_costs: np.ndarray,
    other_cost: float,
    variances: np.ndarray | None,
    weights: np.ndarray,
) -> None:
    """`weights` and `variances` are flat tables of (features, classes), and then `_LANES` zeros.

    A feature's last lanes may reach into the next feature's classes, and leave them unchanged.
    """
    classes = len(own_costs)
    features, padded = (len(weights) - _LANES) // classes, classes + -classes % _LANES
    alphas = np.zeros(len(rows) * padded, np.float32)
    columns = np.empty(design.longest + 1, np.uint32)
    values = np.empty(design.longest + 1, np.float32)
    squared, zeros = np.zeros(len(rows), np.float32), np.zeros(max(features, _LANES), np.float32)
    # What each class is to a row of another class. The padding has no sign, so it never moves.
    signs, ridges = np.zeros(padded, np.float32), np.full(padded, 0.5 / other_cost, np.float32)
    signs[:classes] = -1
    for position in order:
        count = _expand(design, rows[position], columns, values)
        columns[count], values[count] = features - 1, 1
        count += 1
        if not squared[position]:
            squared[position] = _squared_length(columns[:count], values, zeros)
        owns = truth.columns[truth.starts[position] : truth.starts[position + 1]]
        for own in owns:
            signs[own], ridges[own] = 1, 0.5 / own_costs[own]
        for first in range(0, padded, _LANES):
            score = load(zeros, 0, _LANES)
            for entry, column in enumerate(columns[:count]):
                score = score + load(weights, column * classes + first, _LANES) * values[entry]
            sign = load(signs, first, _LANES)
            alpha = load(alphas, position * padded + first, _LANES)
            ridge = load(ridges, first, _LANES) / row_weights[position]
            gradient = (sign * score - 1 + ridge * alpha) * (sign * sign)
            curvature = ridge + squared[position]
            if variances is not None:
                curvature = ridge
                for entry in range(count):
                    variance = load(variances, columns[entry] * classes + first, _LANES)
                    curvature = curvature + variance * (values[entry] * values[entry])
            new = maximum(alpha - gradient / curvature, 0)
            store(alphas, position * padded + first, new)
            step = (new - alpha) * sign
            # A row is a support vector of few classes, so most lanes need no update.
            for entry, column in enumerate(columns[: count if any_nonzero(step) else 0]):
                start = column * classes + first
                change = step * values[entry]
                if variances is not None:
                    change = change * load(variances, start, _LANES)
                store(weights, start, load(weights, start, _LANES) + change)
        for own in owns:
            signs[own], ridges[own] = -1, 0.5 / other_cost
