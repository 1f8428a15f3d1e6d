"""Take passwords, card numbers and addresses out of texts before a model learns from them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from wordsmooth.text.copies import copy_key
from wordsmooth.text.tokens import UNSPACED, words

# It stands where a secret did, and a model takes it for a word that it does not know.
PLACEHOLDER = "0000000"

_MAY_HOLD_ONE = re.compile(r"[\d@]")
_LONG_NUMBER = re.compile(r"\d(?:[ .-]?\d){6,}")
_ADDRESS = re.compile(r"[^@]@[^@.]+\.\w")
# A run between spaces with a digit or an @. The whole of it goes, since marks do not end a
# password.
_PART = rf"[[^\s、。，]--{UNSPACED}]"
_RUN = regex.compile(rf"(?<!{_PART})(?={_PART}{{3}}){_PART}*?[\d@]{_PART}*+", regex.V1)
_ROWS_OF_A_STOCK_TEXT = 10  # so many copies of one text are no one's secret


def without_secrets(texts: Sequence[str]) -> list[str]:
    """Replace addresses, long numbers, and words with a digit that only one text has.

    >>> without_secrets(["pin 4821 for win10", "win10 hangs", "a@b.org: 4111 1111 1111 1111"])
    ['pin 0000000 for win10', 'win10 hangs', '0000000 0000000']
    """
    rows = Counter(filter(_MAY_HOLD_ONE.search, texts))
    first: dict[str, str] = {}
    for text in rows:
        first.setdefault(copy_key(text), text)
    uses = Counter(code for text in first.values() for code in _codes(_plain(text)))

    def masked(text: str, count: int) -> str:
        rare = 1 if count < _ROWS_OF_A_STOCK_TEXT else 0
        return _masked(text, lambda run: any(uses[code] <= rare for code in _codes(run)))

    changed = {text: masked(text, count) for text, count in rows.items()}
    return [changed.get(text, text) for text in texts]


def outline(text: str) -> str:
    """Without all that could have been taken for a secret, whatever the other texts were."""
    return _masked(text, _codes) if _MAY_HOLD_ONE.search(text) else text


def placeholders(words: pa.Array) -> np.ndarray:
    """Which of the words is the placeholder."""
    return pc.equal(words, PLACEHOLDER).to_numpy(zero_copy_only=False)


def _codes(text: str) -> set[str]:
    return {word for word in words(text) if _MAY_HOLD_ONE.search(word)}


def _plain(text: str) -> str:
    return _masked(text, lambda _: False)


def _masked(text: str, is_secret: Callable[[str], object]) -> str:
    def replaced(run: regex.Match[str]) -> str:
        secret = PLACEHOLDER in run[0] or _ADDRESS.search(run[0]) or is_secret(run[0])
        return PLACEHOLDER if secret else run[0]

    return _RUN.sub(replaced, _LONG_NUMBER.sub(PLACEHOLDER, text))
