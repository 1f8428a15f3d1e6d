"""`LinearSVC`'s objective by Newton's method, for words beside unscaled dense vectors.

The dense columns are few, so each step solves for them outright. That leaves conjugate gradients
only the words, however the vectors are scaled. All classes advance together.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

_MOST_STEPS, _MOST_INNER_STEPS = 100, 100
_TOLERANCE = 1e-5  # of the objective, which a further step must promise to gain


def newton_scores(
    words: sparse.csr_array, vectors: np.ndarray, train: np.ndarray, truth: np.ndarray, C: float
) -> tuple[np.ndarray, np.ndarray, bool]:
    """Fit one-against-rest SVMs to the rows `train`, whose classes are `truth`.

    Returns the classes, every row's scores in shape (rows, classes), and whether it converged.
    """
    classes = np.unique(truth)
    signs = np.where(truth[:, None] == classes, 1.0, -1.0)
    if len(classes) == 2:
        signs = signs[:, 1:]
    dense = np.column_stack([vectors, np.ones(len(vectors))])
    weights, converged = _minimise(words[train].astype(np.float32), dense[train], signs, C)
    scores = words @ weights[: words.shape[1]] + dense @ weights[words.shape[1] :]
    return classes, np.hstack([-scores, scores]) if len(classes) == 2 else scores, converged


def _minimise(
    words: sparse.csr_array, dense: np.ndarray, signs: np.ndarray, C: float
) -> tuple[np.ndarray, bool]:
    width, by_word, whole_gram = words.shape[1], words.T.tocsr(), dense.T @ dense

    def gram(inside: np.ndarray) -> np.ndarray:
        """Of the dense columns in these rows, by way of the others if those are fewer."""
        most = 2 * np.count_nonzero(inside) > len(inside)
        rows = dense[~inside if most else inside]
        return whole_gram - rows.T @ rows if most else rows.T @ rows

    def forward(weights: np.ndarray) -> np.ndarray:
        return words @ weights[:width] + dense @ weights[width:]

    def backward(errors: np.ndarray) -> np.ndarray:
        return np.vstack([by_word @ errors, dense.T @ errors])

    def objective(weights: np.ndarray, scores: np.ndarray) -> np.ndarray:
        losses = np.maximum(1 - signs * scores, 0)
        return _dot(weights, weights) / 2 + C * _dot(losses, losses)

    def newton_direction(cost: np.ndarray, gradient: np.ndarray) -> np.ndarray:
        """`cost` is 2C for the rows inside each class's margin, and 0 for the others."""
        inverses = np.linalg.inv(
            2 * C * np.array([gram(rows) for rows in cost.T > 0]) + np.eye(dense.shape[1])
        )

        def dense_step(target: np.ndarray) -> np.ndarray:
            return (inverses @ target.T[:, :, None])[:, :, 0].T

        def unexplained(scores: np.ndarray) -> np.ndarray:
            """What the dense columns cannot take up of a change in the scores."""
            return cost * (scores - dense @ dense_step(dense.T @ (cost * scores)))

        target = by_word @ (cost * (dense @ dense_step(gradient[width:]))) - gradient[:width]
        of_words = _conjugate_gradients(
            lambda v: v + by_word @ unexplained(words @ v).astype(np.float32),
            target.astype(np.float32),
        )
        of_dense = -dense_step(gradient[width:] + dense.T @ (cost * (words @ of_words)))
        return np.vstack([of_words, of_dense])

    weights, scores = np.zeros((width + dense.shape[1], signs.shape[1])), np.zeros(signs.shape)
    for _ in range(_MOST_STEPS):
        cost, value = 2 * C * (signs * scores < 1), objective(weights, scores)
        gradient = weights + backward(cost * (scores - signs))
        direction = newton_direction(cost, gradient)
        slope, change, size = _dot(gradient, direction), forward(direction), np.ones(len(value))
        if np.all(-slope <= _TOLERANCE * value):
            return weights, True
        for _ in range(30):  # halve each class's step until it gains a fair part of its promise
            reached = objective(weights + size * direction, scores + size * change)
            too_far = reached > value + 0.01 * size * slope + 1e-9 * value
            if not too_far.any():
                break
            size[too_far] /= 2
        weights += size * direction
        scores += size * change
    return weights, False


def _dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Column by column."""
    return np.einsum("ij,ij->j", first, second)


def _conjugate_gradients(
    times: Callable[[np.ndarray], np.ndarray], target: np.ndarray
) -> np.ndarray:
    """Solve `times(x) = target` for each column, until the residual is a quarter of its start."""
    solution, residual, direction = np.zeros_like(target), target.copy(), target.copy()
    size = _dot(residual, residual)
    enough = size / 16
    for _ in range(_MOST_INNER_STEPS):
        if np.all(size <= enough):
            break
        product = times(direction)
        step = size / (_dot(direction, product) + 1e-30)
        solution += step * direction
        residual -= step * product
        size, before = _dot(residual, residual), size
        direction *= size / (before + 1e-30)
        direction += residual
    return solution
