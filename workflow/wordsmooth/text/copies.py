"""Which texts are copies of one another."""

import unicodedata
from collections.abc import Iterable

import numpy as np


def copy_key(text: str) -> str:
    """The same key for texts that differ only in case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def copy_ids(texts: Iterable[str]) -> np.ndarray:
    """Number the distinct texts in order of first appearance. Shape (texts,)."""
    seen: dict[str, int] = {}
    return np.fromiter((seen.setdefault(copy_key(t), len(seen)) for t in texts), dtype=np.int64)
