"""The probability at which each of several labels is given."""

import numpy as np

from wordsmooth.classifier.training.held_out import HeldOut

_ROUNDS = 5
_PULL = 10  # a label's F starts from that of all labels, as if it had this many more rows
_LOWEST = 0.1


def label_cutoffs(probabilities: np.ndarray, held: HeldOut, balanced: bool) -> list[float]:
    """With calibrated probabilities, the cutoff that gives the best F is half of that F.

    That holds for all labels at once, and for each alone, and a label's cutoff is halfway between
    the two. `balanced` takes each label's own. A search would chase a rare label's luck.
    """
    truth, weights = held.truth.toarray() > 0, (held.counts * held.importance).astype(np.float32)
    actual = weights @ truth

    def hits_and_total(cutoffs: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
        given = probabilities >= cutoffs
        return weights @ (given & truth), actual + weights @ given

    shared = 0.4
    for _ in range(_ROUNDS):
        hits, total = hits_and_total(shared)
        shared = (hits.sum() + _PULL * 0.4) / (total.sum() + _PULL)
    own = np.full(len(actual), shared)
    for _ in range(_ROUNDS):
        hits, total = hits_and_total(own)
        own = (hits + _PULL * shared) / (total + _PULL)
    return (own if balanced else (own + shared) / 2).clip(_LOWEST).round(4).tolist()
