"""Arithmetic on sparse matrices. Scaling keeps them in single precision.

Here and in all that predicting imports, `scipy.sparse` is left to load on first use. That takes a
tenth of a second, and a few texts never need it.
"""

from __future__ import annotations

import numpy as np
import scipy

_FEW_PRODUCTS = 2000


def _with_data(matrix: scipy.sparse.csr_array, data: np.ndarray) -> scipy.sparse.csr_array:
    arrays = data.astype(np.float32, copy=False), matrix.indices, matrix.indptr
    return scipy.sparse.csr_array(arrays, shape=matrix.shape)


def scale_columns(matrix: scipy.sparse.csr_array, factors: np.ndarray) -> scipy.sparse.csr_array:
    return _with_data(matrix, matrix.data * factors[matrix.indices])


def scale_rows(matrix: scipy.sparse.csr_array, factors: np.ndarray) -> scipy.sparse.csr_array:
    return _with_data(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def presence(matrix: scipy.sparse.csr_array) -> scipy.sparse.csr_array:
    """1 wherever `matrix` has an entry."""
    return _with_data(matrix, np.ones_like(matrix.data))


def squared_lengths(matrix: scipy.sparse.csr_array, weights: np.ndarray) -> np.ndarray:
    """Each row's squared length once its columns are scaled by `weights`. Shape (rows,)."""
    return _with_data(matrix, np.square(matrix.data)) @ np.square(weights)


def inverse_root(squares: np.ndarray) -> np.ndarray:
    """What brings rows of these squared lengths to length 1; an empty row is left empty."""
    return 1 / np.sqrt(np.maximum(squares, 1e-12))


def side_by_side(words: scipy.sparse.csr_array, vectors: np.ndarray) -> scipy.sparse.csr_array:
    return scipy.sparse.hstack([words, scipy.sparse.csr_array(vectors)], format="csr")


def marked(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> scipy.sparse.csr_array:
    """1 at each of these places, which may recur."""
    places = rows.astype(np.int32), columns.astype(np.int32)
    return presence(scipy.sparse.csr_array((np.ones(len(rows), np.float32), places), shape=shape))


def one_hot(codes: np.ndarray, classes: int) -> scipy.sparse.csr_array:
    """Shape (rows, classes)."""
    return marked(np.arange(len(codes)), codes, (len(codes), classes))


def row_columns(matrix: scipy.sparse.csr_array, row: int) -> tuple[int, ...]:
    """The columns in which one row has entries."""
    return tuple(matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]].tolist())


def centred(scores: np.ndarray) -> np.ndarray:
    """Each row less its mean."""
    return scores - scores.mean(axis=1, keepdims=True)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Each row at length 1. A row of zeros stays as it is."""
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)


def from_entries(
    rows: np.ndarray, columns: np.ndarray, values: np.ndarray, shape: tuple[int, int]
) -> scipy.sparse.csr_array:
    """A matrix from entries that are in the order of their rows."""
    starts = np.zeros(shape[0] + 1, np.int32)
    np.cumsum(np.bincount(rows, minlength=shape[0]), out=starts[1:])
    arrays = values.astype(np.float32, copy=False), columns.astype(np.int32), starts
    return scipy.sparse.csr_array(arrays, shape=shape)


def add_rows(
    totals: np.ndarray, rows: np.ndarray, columns: np.ndarray, values: np.ndarray, table: np.ndarray
) -> None:
    """For each entry, add its value times its column's row of `table` to its row of `totals`."""
    if len(rows) * table.shape[1] < _FEW_PRODUCTS:  # then making a matrix would take longer
        np.add.at(totals, rows, table[columns] * values[:, None].astype(np.float32))
        return
    if table.dtype != np.float32:
        table, columns = table.take(columns, axis=0).astype(np.float32), np.arange(len(columns))
    totals += from_entries(rows, columns, values, (len(totals), len(table))) @ table
