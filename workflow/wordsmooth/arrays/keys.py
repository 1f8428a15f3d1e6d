"""Find numbers in a sorted array of keys."""

from functools import cached_property

import numpy as np

_FEW = 2000  # for fewer than this, a binary search is quicker than building the table
_SPREAD = np.uint64(0x9E3779B97F4A7C15)


class KeyIndex:
    """Many at once go through a hash table, which takes one or two reads each and not twenty."""

    def __init__(self, keys: np.ndarray) -> None:
        self._keys, self._bits = keys, (4 * len(keys)).bit_length()

    def find(self, wanted: np.ndarray) -> np.ndarray:
        """The index of each of `wanted`, or -1."""
        keys = self._keys
        if not len(keys):
            return np.full(len(wanted), -1)
        if len(wanted) < _FEW:
            places = keys.searchsorted(wanted)
            return np.where(keys.take(places, mode="clip") == wanted, places, -1)
        slots = self._slots(wanted)
        found = self._table.take(slots)
        # A key whose slot was taken stands in the next free one.
        pending = np.flatnonzero((keys.take(found) != wanted) & (found >= 0))
        while len(pending):
            slots[pending] += 1
            found[pending] = others = self._table.take(slots[pending], mode="wrap")
            pending = pending[(keys.take(others) != wanted[pending]) & (others >= 0)]
        return found

    def _slots(self, keys: np.ndarray) -> np.ndarray:
        return (keys.view(np.uint64) * _SPREAD >> np.uint64(64 - self._bits)).view(np.int64)

    @cached_property
    def _table(self) -> np.ndarray:
        table = np.full(1 << self._bits, -1, np.int32)
        pending, slots = np.arange(len(self._keys)), self._slots(self._keys)
        while len(pending):
            free = table[slots] < 0
            table[slots[free]] = pending[free]
            waiting = table[slots] != pending
            pending, slots = pending[waiting], (slots[waiting] + 1) % len(table)
        return table
