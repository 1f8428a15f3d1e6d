"""Probabilities where the classes have other shares than in training (Saerens et al., 2002).

Each function takes them in shape (texts, classes).
"""

import numpy as np

from wordsmooth.classifier.tasks.task import Task

_LEAST_SHARE = 1e-6
_MOST_ROUNDS, _SETTLED = 300, 1e-5


def shifted(task: Task, probabilities: np.ndarray, old: np.ndarray, new: np.ndarray) -> np.ndarray:
    return task.shifted(
        probabilities, *(s.clip(_LEAST_SHARE, 1 - _LEAST_SHARE) for s in (old, new))
    )


def assumed_shares(
    task: Task, probabilities: np.ndarray, actual: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """The shares that held-out probabilities take for granted, where the true ones are `actual`.

    They differ from those by the model's bias, and after balanced or weighted training.
    """
    assumed, weights = actual, (weights / weights.sum()).astype(np.float32)
    for _ in range(_MOST_ROUNDS):
        means = weights @ shifted(task, probabilities, assumed, actual)
        if np.abs(means - actual).max() < 10 * _SETTLED:
            break
        assumed = shifted(task, assumed[None], actual, means)[0]
    return assumed


def likeliest_shares(
    task: Task, probabilities: np.ndarray, assumed: np.ndarray, usual: np.ndarray, pull: float
) -> np.ndarray:
    """The shares that best explain a pile, drawn to the `usual` ones as by `pull` more texts."""
    shares = usual
    for _ in range(_MOST_ROUNDS):
        sums = np.einsum("ij->j", shifted(task, probabilities, assumed, shares), dtype=float)
        shares, before = (sums + pull * usual) / (len(probabilities) + pull), shares
        if np.abs(shares - before).max() < _SETTLED:
            break
    return shares
