"""Words as 64-bit numbers, so that a model can know them without holding them."""

import numpy as np
import pyarrow as pa


def scrambled(numbers: np.ndarray) -> np.ndarray:
    """SplitMix64's finaliser: numbers that differ in one bit come out unrelated."""
    numbers = (numbers ^ numbers >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ numbers >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return numbers ^ numbers >> np.uint64(31)


def word_hashes(words: pa.LargeStringArray) -> np.ndarray:
    """A hash per word: the sum of a scrambled number for each byte at its place."""
    if not len(words):
        return np.zeros(0, np.uint64)
    _, offsets, data = words.buffers()
    bounds = np.frombuffer(offsets, np.int64, len(words) + 1, words.offset * 8)
    raw, starts = np.frombuffer(data, np.uint8)[bounds[0] : bounds[-1]], bounds[:-1] - bounds[0]
    places = np.arange(1, len(raw) + 1) - np.repeat(starts, np.diff(bounds))
    return np.add.reduceat(scrambled((places << 8 | raw).astype(np.uint64)), starts)
