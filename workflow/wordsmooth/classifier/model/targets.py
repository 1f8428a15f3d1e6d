"""What a model tells of a text: one label or several, on one level or two."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from wordsmooth.matrices import centred, one_hot, presence
from wordsmooth.sheets.labels import with_parent


@dataclass(frozen=True)
class Targets:
    """`classes` has each class's label, and `parents` its parent. A label can be under two.

    With `several`, a text gets each class whose probability reaches that class's `cutoffs`.
    """

    classes: list[Any]
    several: bool = False
    parents: list[Any] | None = None
    cutoffs: list[float] | None = None

    @cached_property
    def labels(self) -> np.ndarray:
        return np.array(self.classes)

    @cached_property
    def names(self) -> list[Any]:
        """A name for each class alone: its label, behind its parent if another class has it too."""
        uses = Counter(self.classes)
        return [
            with_parent(label, self.parents[code]) if self.parents and uses[label] > 1 else label
            for code, label in enumerate(self.classes)
        ]

    @cached_property
    def upper(self) -> "Targets":
        """The parents as classes."""
        return Targets(list(dict.fromkeys(self.parents or ())), self.several)

    @cached_property
    def parent_codes(self) -> np.ndarray:
        """Each class's parent, as a class of `upper`."""
        code_of = {parent: code for code, parent in enumerate(self.upper.classes)}
        return np.array([code_of[parent] for parent in self.parents or ()], int)

    @cached_property
    def _families(self) -> sparse.csr_array:
        return one_hot(self.parent_codes, len(self.upper.classes))

    def parent_marks(self, marks: sparse.csr_array) -> sparse.csr_array:
        """From shape (texts, classes) to (texts, parents)."""
        return presence(marks @ self._families)

    def parent_probabilities(self, probabilities: np.ndarray) -> np.ndarray:
        """The chance of any of each parent's classes. Several labels count as independent."""
        if self.several:
            return -np.expm1(np.log1p(-probabilities.clip(max=1 - 1e-6)) @ self._families)
        return (probabilities @ self._families).clip(max=1)

    def anchored(self, scores: np.ndarray) -> np.ndarray:
        """Where a text has one label, only the differences between its scores mean anything."""
        return scores if self.several else centred(scores)

    def certainty(self, probabilities: np.ndarray) -> np.ndarray:
        """The chance that each text's likeliest answer is wholly right."""
        if self.several:
            return np.maximum(probabilities, 1 - probabilities).prod(axis=1)
        return probabilities.max(axis=1)
