"""Choose among topic models of several sizes, in the manner of Chen, Jin and Shen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordsmooth.arrays.matrices import centred, one_hot, unit_rows

_CHOSEN = 2


@dataclass(frozen=True)
class Topics:
    """Each text's share of each topic. Shape (texts, topics)."""

    shares: np.ndarray


def chosen_topic_sets(sets: Sequence[np.ndarray], truth: np.ndarray) -> list[int]:
    """The set that separates the classes best, then one that does so and differs most from it."""
    separation = [_separation(shares, truth) for shares in sets]
    chosen: list[int] = []

    def worth(index: int) -> float:
        likeness = max((_likeness(sets[index], sets[other]) for other in chosen), default=0)
        return separation[index] * (1 - likeness)

    while len(chosen) < min(_CHOSEN, len(sets)):
        chosen.append(max((n for n in range(len(sets)) if n not in chosen), key=worth))
    return chosen


def _separation(shares: np.ndarray, truth: np.ndarray) -> float:
    """How often a text lies nearest to its own class's mean."""
    means = unit_rows(one_hot(truth, truth.max() + 1).T @ shares)
    return float(np.mean((shares @ means.T).argmax(axis=1) == truth))


def _likeness(first: np.ndarray, second: np.ndarray) -> float:
    """How well a topic of `first` is matched in `second`: the mean of its best correlation."""
    correlations = unit_rows(centred(first.T)) @ unit_rows(centred(second.T)).T
    return float(correlations.max(axis=1).mean())
