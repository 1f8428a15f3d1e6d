"""The classes that a model puts forward for some texts."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from wordsmooth.matrices import marked


class Claims(NamedTuple):
    """An entry for each class of each text: in the texts' order, then the likeliest first.

    `sureness` is the `confidence`, lowered for a text far from the training texts.
    """

    texts: np.ndarray
    classes: np.ndarray
    confidence: np.ndarray
    sureness: np.ndarray

    def take(self, entries: np.ndarray) -> "Claims":
        return Claims(*(array[entries] for array in self))

    def marks(self, shape: tuple[int, int]) -> sparse.csr_array:
        """Shape (texts, classes)."""
        return marked(self.texts, self.classes, shape)

    def among(self, marks: sparse.csr_array) -> np.ndarray:
        """Whether each is marked."""
        found, width = marks.tocoo(), np.int64(marks.shape[1])
        return np.isin(self.texts * width + self.classes, found.row * width + found.col)

    def by_text(self, values: list[Any], count: int) -> list[list[Any]]:
        """A list for each of `count` texts, from a value for each entry."""
        bounds = self.texts.searchsorted(np.arange(count + 1)).tolist()
        return [values[start:end] for start, end in pairwise(bounds)]
