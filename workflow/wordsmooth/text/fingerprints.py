"""Recognise a text again without keeping it."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np

from wordsmooth.text.copies import copy_key
from wordsmooth.text.tokens import SPELLING


def fingerprints(texts: Iterable[str], spelling: int = SPELLING) -> np.ndarray:
    """A 64-bit hash per text, the same for copies."""
    digests = (blake2b(copy_key(text, spelling).encode(), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(digests), "<u8")
