"""What a model remembers of its training texts: which they were, and the frequent ones' labels."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wordsmooth.arrays.keys import KeyIndex


@dataclass(frozen=True)
class Memory:
    """`keys` are the texts' sorted fingerprints.

    The frequent duplicates, such as "Did not answer", are at the places `frequent`. `rows` counts
    their training rows, and `counts` does so by class.
    """

    keys: np.ndarray
    frequent: np.ndarray
    rows: np.ndarray
    counts: np.ndarray

    @property
    def probabilities(self) -> np.ndarray:
        """Shape (frequent, classes). One more row, shared by all classes, keeps them below 1."""
        return (self.counts + 1 / self.counts.shape[1]) / (self.rows[:, None] + 1)

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    def recall(self, prints: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each fingerprint: whether training had it, and its index in `frequent` or -1."""
        places = self._index.find(prints)
        return places >= 0, KeyIndex(self.frequent).find(places.astype(np.int64))
