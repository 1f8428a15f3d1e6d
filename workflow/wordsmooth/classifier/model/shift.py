"""Probabilities where the classes have other shares than in training (Saerens et al., 2002).

Each function takes them in shape (texts, classes). With `several`, each class is a yes or a no.
"""

import numpy as np

_LEAST_SHARE = 1e-6
_MOST_ROUNDS, _SETTLED = 300, 1e-5


def shifted(
    probabilities: np.ndarray, old: np.ndarray, new: np.ndarray, several: bool
) -> np.ndarray:
    old, new = (shares.clip(_LEAST_SHARE, 1 - _LEAST_SHARE) for shares in (old, new))
    weighed = probabilities * (new / old).astype(np.float32)
    if several:
        against = (1 - probabilities) * ((1 - new) / (1 - old)).astype(np.float32)
        return weighed / (weighed + against)
    return weighed / np.einsum("ij->i", weighed)[:, None]


def assumed_shares(
    probabilities: np.ndarray, actual: np.ndarray, weights: np.ndarray, several: bool
) -> np.ndarray:
    """The shares that held-out probabilities take for granted, where the true ones are `actual`.

    They differ from those by the model's bias, and after balanced or weighted training.
    """
    assumed, weights = actual, (weights / weights.sum()).astype(np.float32)
    for _ in range(_MOST_ROUNDS):
        means = weights @ shifted(probabilities, assumed, actual, several)
        if np.abs(means - actual).max() < 10 * _SETTLED:
            break
        assumed = shifted(assumed[None], actual, means, several)[0]
    return assumed


def likeliest_shares(
    probabilities: np.ndarray, assumed: np.ndarray, usual: np.ndarray, pull: float, several: bool
) -> np.ndarray:
    """The shares that best explain a pile, drawn to the `usual` ones as by `pull` more texts."""
    shares = usual
    for _ in range(_MOST_ROUNDS):
        sums = np.einsum("ij->j", shifted(probabilities, assumed, shares, several), dtype=float)
        shares, before = (sums + pull * usual) / (len(probabilities) + pull), shares
        if np.abs(shares - before).max() < _SETTLED:
            break
    return shares
