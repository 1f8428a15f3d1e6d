"""Recognise a text again without keeping it."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np

from wordsmooth.text.copies import copy_key
from wordsmooth.text.tokens import SPELLING


def _digest(text: str) -> bytes:
    return blake2b(text.encode(), digest_size=8).digest()


def fingerprint(text: str) -> int:
    """A 64-bit hash of exactly this text."""
    return int.from_bytes(_digest(text), "little")


def fingerprints(texts: Iterable[str], spelling: int = SPELLING) -> np.ndarray:
    """A 64-bit hash per text, the same for copies. Only texts with the same one are the same."""
    return np.frombuffer(b"".join([_digest(copy_key(text, spelling)) for text in texts]), "<u8")
