"""How much a text has in common with the training texts of its best class.

Scores come from a text at unit length, so one common word can score as high as a whole sentence.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

# A word that the class never had still shows that the text says something.
_UNSEEN_SHARE = 0.5


def nearness(weights: sparse.csr_array, seen: np.ndarray, best: np.ndarray) -> np.ndarray:
    """The summed weight of each text's words, of which those new to its class count for less.

    `weights` has shape (texts, words). `seen` has a row per word, and packs a bit per class.
    """
    texts = np.repeat(np.arange(len(best)), np.diff(weights.indptr))
    byte, bit = np.divmod(best[texts], 8)
    in_class = seen[weights.indices, byte] >> (7 - bit) & 1
    return np.bincount(texts, weights.data * np.where(in_class, 1, _UNSEEN_SHARE), len(best))


@dataclass(frozen=True)
class Nearness:
    """`seen` is for the vocabulary's words, and then the unknown one.

    Nineteen in twenty held-out texts that got the right label were at least as near as `usual`.
    """

    seen: np.ndarray
    usual: np.ndarray


def sureness(confidence: np.ndarray, near: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """The confidence, lowered for a text that is less near than usual."""
    return (confidence * np.minimum(near / usual, 1)).astype(np.float32)
