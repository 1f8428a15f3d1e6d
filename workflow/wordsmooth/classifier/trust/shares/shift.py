"""Probabilities where the classes have other shares than in training (Saerens et al., 2002).

Each function takes them in shape (texts, classes).
"""

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.stats.shares import separation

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
    task: Task,
    probabilities: np.ndarray,
    assumed: np.ndarray,
    usual: np.ndarray,
    held_out: float = np.inf,
) -> np.ndarray:
    """The shares that best explain a pile, each drawn to its `usual` one as far as it is in doubt.

    Those were measured on `held_out` rows.
    """
    if not len(probabilities):
        return usual
    pull = _shrinkage(shifted(task, probabilities, assumed, usual), usual, held_out)
    shares = usual
    for _ in range(_MOST_ROUNDS):
        sums = np.einsum("ij->j", shifted(task, probabilities, assumed, shares), dtype=float)
        shares, before = (1 - pull) * sums / len(probabilities) + pull * usual, shares
        if np.abs(shares - before).max() < _SETTLED:
            break
    return shares


def _shrinkage(probabilities: np.ndarray, usual: np.ndarray, held_out: float) -> np.ndarray:
    """From 0 to 1 for each class, by empirical Bayes.

    A mean probability moves by only a part of a true change, so undoing that magnifies its noise.
    How much the shares have changed is judged from all classes together.
    """
    usual = usual.clip(_LEAST_SHARE, 1 - _LEAST_SHARE)
    told, moved = separation(probabilities), (probabilities.mean(axis=0, dtype=float) - usual) ** 2
    by_rows = defaults.BIAS_OF_THE_FOLDS * (1 - told) / held_out + told / len(probabilities)
    noise = usual * (1 - usual) * by_rows + (defaults.BIAS_BY_DRIFT * usual * (1 - told)) ** 2
    doubled = (told * usual * (1 - usual)) ** 2
    evidence = doubled / (noise + defaults.USUAL_CHANGE * doubled) ** 2
    change = max(evidence @ (moved - noise) / (evidence @ doubled), _LEAST_SHARE)
    signal = np.maximum(change * doubled, moved - defaults.CLEAR_CHANGE * noise)
    return (told * noise / ((1 - told) * signal)).clip(defaults.LEAST_SHRINKAGE * (1 - told), 1)
