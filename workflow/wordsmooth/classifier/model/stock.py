"""Stock answers, such as "Did not answer": texts so often repeated that a model looks them up."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordsmooth.classifier.model.keys import KeyIndex
from wordsmooth.text.fingerprints import fingerprints


@dataclass(frozen=True)
class StockAnswers:
    """`keys` are sorted fingerprints. `rows` counts their training rows, and `counts` by class."""

    keys: np.ndarray
    rows: np.ndarray
    counts: np.ndarray

    @property
    def probabilities(self) -> np.ndarray:
        """Shape (answers, classes). One more row, shared by all classes, keeps them below 1."""
        return (self.counts + 1 / self.counts.shape[1]) / (self.rows[:, None] + 1)

    def find(self, texts: Sequence[str]) -> np.ndarray:
        """Each text's index in `keys`, or -1."""
        return KeyIndex(self.keys).find(fingerprints(texts))
