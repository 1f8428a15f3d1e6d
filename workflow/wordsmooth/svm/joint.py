"""One-against-rest linear SVMs for all classes at once, by dual coordinate descent.

The objective is LIBLINEAR's: squared hinge loss, an L2 penalty, and a penalised intercept.
One visit to a row updates every class, so the row is read once and the inner loops vectorise.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

from wordsmooth.matrices import presence
from wordsmooth.svm.design import Design

_LANES = 8


class _Csr(NamedTuple):
    """A sparse matrix in a form that Numba takes."""

    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray


class _Rows(NamedTuple):
    """A `Design`, with its number of term columns and the most entries that any row has."""

    terms: _Csr
    words: _Csr
    parts: _Csr
    term_count: int
    longest: int


def fit_svm(
    design: Design,
    rows: np.ndarray,
    truth: np.ndarray,
    *,
    row_weights: np.ndarray,
    class_weights: np.ndarray,
    C: float,
    passes: int,
    seed: int,
) -> np.ndarray:
    """Train on `rows`, whose classes are `truth`, and return the weights.

    A class's weight scales the cost of its own rows in its own SVM, and a row's weight its
    cost in all of them, as in `LinearSVC`.
    """
    classes = len(class_weights)
    weights = design.zero_weights(classes + -classes % _LANES)
    rng = np.random.default_rng(seed)
    order = np.concatenate([rng.permutation(len(rows)) for _ in range(passes)])
    terms, words, parts = (
        _Csr(m.indptr, m.indices, m.data) for m in (design.terms, design.words, design.parts)
    )
    costs = (C * class_weights).astype(np.float32)
    sizes = np.diff(design.terms.indptr) + presence(design.words) @ np.diff(design.parts.indptr)
    width, longest = design.term_count, int(sizes.max())
    _descend(
        _Rows(terms, words, parts, width, longest),
        rows=rows,
        order=order,
        truth=truth,
        row_weights=row_weights.astype(np.float32),
        own_costs=costs,
        other_cost=C,
        weights=weights,
    )
    return np.ascontiguousarray(weights[:, :classes])


def _define_add_lanes(_: Any, target: Any, to: Any, source: Any, start: Any, factor: Any) -> Any:
    """`target[to : to + 8] += factor * source[start : start + 8]`, as one vector operation.

    Left to itself, LLVM vectorises only from 32 classes up.
    """

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        vector = ir.VectorType(ir.FloatType(), _LANES)

        def address(position: int) -> Any:
            array = context.make_array(signature.args[position])(
                context, builder, arguments[position]
            )
            element = builder.gep(array.data, [arguments[position + 1]])
            return builder.bitcast(element, vector.as_pointer())

        factors = ir.Constant(vector, None)
        for lane in range(_LANES):
            factors = builder.insert_element(factors, arguments[4], ir.IntType(32)(lane))
        product = builder.fmul(factors, builder.load(address(2), align=4))
        builder.store(builder.fadd(builder.load(address(0), align=4), product), address(0), align=4)

    return types.void(target, types.intp, source, types.intp, types.float32), build


_add_lanes: Any = intrinsic(_define_add_lanes)


@njit(cache=True, nogil=True)
def _expand(design: _Rows, row: int, columns: np.ndarray, values: np.ndarray) -> int:
    """Write a row's features but for the intercept, and count them. An n-gram can recur."""
    terms, words, parts = design.terms, design.words, design.parts
    count = 0
    for entry in range(terms.starts[row], terms.starts[row + 1]):
        columns[count], values[count] = terms.columns[entry], terms.values[entry]
        count += 1
    for entry in range(words.starts[row], words.starts[row + 1]):
        word, weight = words.columns[entry], words.values[entry]
        for inner in range(parts.starts[word], parts.starts[word + 1]):
            columns[count] = design.term_count + parts.columns[inner]
            values[count] = weight * parts.values[inner]
            count += 1
    return count


@njit(cache=True, nogil=True)
def _squared_length(columns: np.ndarray, values: np.ndarray, zeros: np.ndarray) -> float:
    """The squared length of a row whose columns can recur. It leaves `zeros` as it found it."""
    total = 0.0
    for entry, column in enumerate(columns):
        total += values[entry] * (values[entry] + 2 * zeros[column])
        zeros[column] += values[entry]
    for column in columns:
        zeros[column] = 0
    return total


@njit(cache=True, nogil=True, fastmath=True)
def _descend(
    design: _Rows,
    rows: np.ndarray,
    order: np.ndarray,
    truth: np.ndarray,
    row_weights: np.ndarray,
    own_costs: np.ndarray,
    other_cost: float,
    weights: np.ndarray,
) -> None:
    (features, padded), classes, flat = weights.shape, len(own_costs), weights.ravel()
    alpha = np.zeros((len(rows), classes), np.float32)
    columns = np.empty(design.longest + 1, np.int32)
    values = np.empty(design.longest + 1, np.float32)
    squared, zeros = np.zeros(len(rows), np.float32), np.zeros(features, np.float32)
    score, step = np.empty(padded, np.float32), np.zeros(padded, np.float32)
    for position in order:
        count = _expand(design, rows[position], columns, values)
        columns[count], values[count] = features - 1, 1
        count += 1
        if not squared[position]:
            squared[position] = _squared_length(columns[:count], values, zeros)
        score[:] = 0
        for entry in range(count):
            for k in range(0, padded, _LANES):
                _add_lanes(score, k, flat, columns[entry] * padded + k, values[entry])
        for first in range(0, padded, _LANES):
            changed = False
            for k in range(first, min(first + _LANES, classes)):
                own = k == truth[position]
                sign = 1 if own else -1
                ridge = 0.5 / (row_weights[position] * (own_costs[k] if own else other_cost))
                old = alpha[position, k]
                gradient = sign * score[k] - 1 + ridge * old
                new = max(0.0, old - gradient / (squared[position] + ridge))
                alpha[position, k], step[k] = new, sign * (new - old)
                changed |= new != old
            # A row is a support vector of few classes, so most lanes need no update.
            for entry in range(count if changed else 0):
                _add_lanes(flat, columns[entry] * padded + first, step, first, values[entry])
