"""Which texts are copies of one another."""

from collections.abc import Iterable

import numpy as np

from wordsmooth.text.tokens import SPELLING, composed, without_variants


def copy_key(text: str, spelling: int = SPELLING) -> str:
    """The same key for texts that differ only in case, spacing or Unicode form."""
    lower = composed(text).casefold()
    return " ".join(without_variants(lower, spelling).split())


def copy_ids(texts: Iterable[str]) -> np.ndarray:
    """Number the distinct texts in order of first appearance. Shape (texts,)."""
    seen: dict[str, int] = {}
    return np.fromiter((seen.setdefault(copy_key(t), len(seen)) for t in texts), dtype=np.int64)
