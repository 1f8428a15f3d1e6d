"""Repeated texts: how much each counts, and which ones can be held out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from wordsmooth.classifier.model.stock import StockAnswers
from wordsmooth.matrices import one_hot, scale_rows

# A text recurs if it has this many rows, or the second number and several times the usual count.
_CERTAINLY_RECURRING, _FEWEST_RECURRING, _TIMES_THE_USUAL = 50, 10, 4
_LEAST_PURITY = 0.9


def numbered(*keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct combinations of `keys` as they first occur. Returns firsts and ids."""
    combined = np.ravel_multi_index(keys, [int(key.max()) + 1 for key in keys])
    _, firsts, ids = np.unique(combined, return_index=True, return_inverse=True)
    return np.sort(firsts), np.argsort(np.argsort(firsts))[ids]


@dataclass(frozen=True)
class Repeats:
    """The distinct pairs of text and answer, which are all that training sees.

    Each array has an entry per pair: its number of rows, its answer, the fingerprint of its text,
    and its group of near-copies.
    """

    rows: np.ndarray
    truth: np.ndarray
    texts: np.ndarray
    near: np.ndarray

    @cached_property
    def _copies(self) -> np.ndarray:
        return np.unique(self.texts, return_inverse=True)[1]

    @cached_property
    def groups(self) -> np.ndarray:
        """Rows that must share a fold.

        A large group of near-copies with mixed labels is a form that people filled in, and not one
        text, so only its exact copies stay together.
        """
        near = np.zeros(self._copies.max() + 1, int)
        near[self._copies] = self.near
        near = near[self._copies]
        size = self._rows_with(near)
        form = (size >= _CERTAINLY_RECURRING) & (self._majority(near) < _LEAST_PURITY * size)
        return numbered(np.where(form, near.max() + 1 + self._copies, near))[1]

    @cached_property
    def group_rows(self) -> np.ndarray:
        """The number of rows in each pair's group."""
        return self._rows_with(self.groups)

    @cached_property
    def agreeing_rows(self) -> np.ndarray:
        """How many of those have the pair's label."""
        return self._rows_with(numbered(self.groups, self.truth)[1])

    @cached_property
    def majority_label(self) -> np.ndarray:
        """The commonest answer in each pair's group."""
        order = np.argsort(self.agreeing_rows, kind="stable")
        label = np.zeros(self.groups.max() + 1, int)
        label[self.groups[order]] = self.truth[order]  # the last one written stands
        return label[self.groups]

    @cached_property
    def recurring(self) -> np.ndarray:
        """Whether a pair's group is so large that new data will hold it too."""
        return self._is_large(self.group_rows)

    @property
    def validation_weights(self) -> np.ndarray:
        """A group counts as one text, however often it is repeated."""
        return self.rows / self.group_rows

    @property
    def training_weights(self) -> np.ndarray:
        """Repeats add evidence, but slowly: a thousand count as eight rows."""
        return self.validation_weights * (1 + np.log(self.group_rows))

    def stock_answers(self, marks: sparse.csr_array) -> StockAnswers | None:
        """`marks` has each pair's classes."""
        stock = np.flatnonzero(self._is_large(self._rows_with(self._copies)))
        keys, text = np.unique(self.texts[stock], return_inverse=True)
        rows = scale_rows(one_hot(text, len(keys)), self.rows[stock]).T
        counts = (rows @ marks[stock]).toarray()
        return StockAnswers(keys, rows.sum(axis=1), counts) if len(keys) else None

    def _rows_with(self, ids: np.ndarray) -> np.ndarray:
        return np.bincount(ids, self.rows)[ids]

    def _majority(self, ids: np.ndarray) -> np.ndarray:
        most = np.zeros(ids.max() + 1)
        np.maximum.at(most, ids, self._rows_with(numbered(ids, self.truth)[1]))
        return most[ids]

    def _is_large(self, size: np.ndarray) -> np.ndarray:
        """Where every text is repeated a few times, that is how the file was made."""
        usual = np.median(np.bincount(self.groups, self.rows))
        return size >= min(_CERTAINLY_RECURRING, max(_FEWEST_RECURRING, _TIMES_THE_USUAL * usual))
