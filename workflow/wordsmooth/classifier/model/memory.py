"""What a model remembers of its training texts: which they were, and the frequent ones' labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordsmooth.arrays.keys import KeyIndex
from wordsmooth.text.fingerprints import fingerprints
from wordsmooth.text.secrets import outline


class Recalled(NamedTuple):
    """For each text: whether training had it, its place among the `frequent` or -1, and so on."""

    seen: np.ndarray
    frequent: np.ndarray
    refuted: np.ndarray


@dataclass(frozen=True)
class Memory:
    """`keys` are the sorted fingerprints of the texts or, if one held a secret, of its outline.

    The frequent duplicates, such as "Did not answer", are at the places `frequent`. `rows` counts
    their training rows, and `counts` does so by class. `refuted` has the keys of common texts
    whose labels a person found wrong.
    """

    keys: np.ndarray
    frequent: np.ndarray
    rows: np.ndarray
    counts: np.ndarray
    refuted: np.ndarray

    @property
    def probabilities(self) -> np.ndarray:
        """Shape (frequent, classes). One more row, shared by all classes, keeps them below 1."""
        return (self.counts + 1 / self.counts.shape[1]) / (self.rows[:, None] + 1)

    def of_only(self, texts: Sequence[str]) -> "Memory":
        """As if training had seen no others, and none of these often."""
        keys = np.unique(fingerprints(map(outline, texts)))
        return Memory(keys, self.frequent[:0], self.rows[:0], self.counts[:0], self.refuted[:0])

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    def recall(self, texts: Sequence[str], spelling: int, loosely: bool = True) -> Recalled:
        """Only `loosely` does it know the texts that held a secret, none of which is frequent."""
        prints, outlines = (
            fingerprints(texts, spelling),
            list(map(outline, texts if loosely else ())),
        )
        changed = [row for row, found in enumerate(outlines) if found != texts[row]]
        loose = prints.copy()
        loose[changed] = fingerprints((outlines[row] for row in changed), spelling)
        places = self._index.find(prints).astype(np.int64)
        return Recalled(
            seen=(places >= 0) | (self._index.find(loose) >= 0),
            frequent=KeyIndex(self.frequent).find(places),
            refuted=KeyIndex(self.refuted).find(loose) >= 0,
        )
