"""Which texts are copies of one another."""

import re
from collections.abc import Iterable

import numpy as np

from wordsmooth.text.tokens import SPELLING, composed, without_variants

_NO_ANSWER = re.compile(
    r"[-–—_.…?!,*/ ]*|-(?:\d|(\d)\1+|9+\d)|#?n/?a|n\.a\.|nan|null", re.IGNORECASE
)


def copy_key(text: str, spelling: int = SPELLING) -> str:
    """The same key for texts that differ only in case, spacing or Unicode form."""
    lower = composed(text).casefold()
    return " ".join(without_variants(lower, spelling).split())


def copy_ids(texts: Iterable[str]) -> np.ndarray:
    """Number the distinct texts in order of first appearance. Shape (texts,)."""
    seen: dict[str, int] = {}
    return np.fromiter((seen.setdefault(copy_key(t), len(seen)) for t in texts), dtype=np.int64)


def is_no_answer(text: str) -> bool:
    """Whether a text is empty, or what people and survey tools put where there is none.

    >>> [is_no_answer(text) for text in ("-", " ?? ", "-99", "N/A", "no", "5", "👍", ":(")]
    [True, True, True, True, False, False, False, False]
    """
    return _NO_ANSWER.fullmatch(text.strip()) is not None
