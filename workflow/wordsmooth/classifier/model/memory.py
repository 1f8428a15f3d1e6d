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
    """For each text: whether training had it, with a person's label or a `guessed` one.

    Also its place among the `frequent` or -1, whether a check `refuted` its label, and whether it
    is `unchecked`: learned from a guess where the cutoffs were set on new texts, or the reverse.
    """

    seen: np.ndarray
    guessed: np.ndarray
    frequent: np.ndarray
    refuted: np.ndarray
    unchecked: np.ndarray


@dataclass(frozen=True)
class Memory:
    """`keys` are the sorted fingerprints of the texts or, if one held a secret, of its outline.

    The frequent duplicates, such as "Did not answer", are at the places `frequent`. `rows` counts
    their training rows, and `counts` does so by class. `refuted` has the keys of common texts
    whose labels a person found wrong. `guessed` has those of the texts that only a machine
    labelled, and the one value in `confined` says whether the cutoffs were set on such texts.
    """

    keys: np.ndarray
    frequent: np.ndarray
    rows: np.ndarray
    counts: np.ndarray
    refuted: np.ndarray
    guessed: np.ndarray
    confined: np.ndarray

    @property
    def probabilities(self) -> np.ndarray:
        """Shape (frequent, classes). One more row, shared by all classes, keeps them below 1."""
        return (self.counts + 1 / self.counts.shape[1]) / (self.rows[:, None] + 1)

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    @cached_property
    def _guessed_index(self) -> KeyIndex:
        return KeyIndex(self.guessed)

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
        seen, guessed = (places >= 0) | (self._index.find(loose) >= 0), np.zeros(len(texts), bool)
        if len(self.guessed):
            guessed = np.maximum(*map(self._guessed_index.find, (prints, loose))) >= 0
        return Recalled(
            seen=seen,
            guessed=guessed,
            frequent=KeyIndex(self.frequent).find(places),
            refuted=KeyIndex(self.refuted).find(loose) >= 0,
            unchecked=(guessed != self.confined) & ~seen,
        )
