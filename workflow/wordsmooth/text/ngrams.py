"""The character n-grams within words, as 64-bit hashes."""

from collections.abc import Sequence

import numpy as np

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def character_ngrams(
    words: Sequence[str], shortest: int, longest: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return each n-gram's word number and hash, word by word.

    A space marks both ends of a word.
    """
    padded = f" {'  '.join(words)} " if words else ""
    codes = np.frombuffer(padded.encode("utf-32-le"), "<u4").astype(np.uint64)
    owner = np.repeat(np.arange(len(words)), np.fromiter(map(len, words), int, len(words)) + 2)
    lengths = range(shortest, longest + 1)
    hashes = np.zeros((len(codes), len(lengths)), np.uint64)
    inside, running = np.zeros(hashes.shape, bool), codes
    for length in range(2, longest + 1):
        running = running[:-1] * _MULTIPLIER + codes[length - 1 :]
        if length >= shortest:
            hashes[: len(running), length - shortest] = running
            inside[: len(running), length - shortest] = owner[: len(running)] == owner[length - 1 :]
    found = np.flatnonzero(inside)
    return owner.take(found // len(lengths)), hashes.take(found)
