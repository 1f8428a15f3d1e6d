"""Words, in any language, without a tagger."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import regex

from wordsmooth.runtime.errors import InputError

MAX_TEXT_CHARACTERS = 1_000_000  # as much as spaCy will tag
# The version of the spelling rules, which a model records. From 1, optional marks are dropped, and
# from 2, the Persian yeh and kaf are the Arabic ones.
SPELLING = 2

UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
WORD = regex.compile(
    rf"{UNSPACED}\p{{M}}*"
    rf"|[[\p{{L}}\p{{N}}]--{UNSPACED}][[\p{{L}}\p{{N}}\p{{M}}]--{UNSPACED}]*"
    r"(?:(?:\+\+|#)(?![\p{L}\p{N}]))?",
    flags=regex.VERSION1,
)
# Unicode's normal forms sort a run of marks in quadratic time. No script needs more than thirty.
_OVERLONG_MARKS = regex.compile(r"([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+")
# Arabic's vowel marks and tatweel, Hebrew's points, and the dot that İ keeps in lower case.
_OPTIONAL = regex.compile(
    r"[\u064b-\u065f\u0670\u0640[[\u0591-\u05c7]&&\p{M}]]|(?<=i)\u0307", regex.V1
)
_HALF_CHARACTER = regex.compile(r"[\ud800-\udfff]")


def composed(text: str) -> str:
    """Give composed and decomposed accents one spelling."""
    if text.isascii():
        return text
    return unicodedata.normalize(
        "NFKC", _OVERLONG_MARKS.sub(r"\1", text) if len(text) > 30 else text
    )


def without_variants(lower: str, spelling: int) -> str:
    """Drop what writers leave out at will, and join the letters that keyboards confuse.

    Turkish's dotless i becomes i, since both can be I.
    """
    if lower.isascii() or not spelling:
        return lower
    lower = _OPTIONAL.sub("", lower).replace("ı", "i")
    return lower.replace("ی", "ي").replace("ک", "ك") if spelling > 1 else lower


def normalise(text: str, spelling: int = SPELLING) -> str:
    """One spelling, in lower case."""
    return without_variants(composed(text).lower(), spelling)


def whole_characters(text: str) -> str:
    """Replace half an emoji, as a cut-off export leaves it, which no encoding can hold."""
    return _HALF_CHARACTER.sub("\ufffd", text)


def words(text: str) -> list[str]:
    """Split `text` into lower-case words. Scripts without spaces give a word per character.

    >>> words("C++ or C#, in 中文?")
    ['c++', 'or', 'c#', 'in', '中', '文']
    """
    return WORD.findall(normalise(text))


def one_column(values: Any, name: str) -> list[Any]:
    """A list from any sequence, or from a table of one column, as in pandas, polars or Arrow."""
    if isinstance(values, str | bytes | Mapping):
        raise InputError(
            f"Expected a list of {name}, one for each row, not a {type(values).__name__}."
        )
    if len(getattr(values, "shape", [0])) != 1:
        if values.shape[1:] != (1,):
            raise InputError(f"Expected a list of {name} or one column, not shape {values.shape}.")
        values = _first_column(values)
    # Iterating would give Arrow's own scalars, and for polars' lists a Series each.
    for conversion in ("to_pylist", "to_list"):
        if hasattr(values, conversion):
            return getattr(values, conversion)()
    return list(values)


def _first_column(table: Any) -> Any:
    """NumPy would turn whole numbers beside a null into floats, so it is the last resort."""
    if hasattr(table, "column_names"):  # Arrow
        return table.column(0)
    return table.to_series() if hasattr(table, "to_series") else np.asarray(table)[:, 0]


def text_list(texts: Iterable[str]) -> list[str]:
    """Return `texts` as a list, refusing anything that is not a string."""
    checked = one_column(texts, "texts")
    try:
        "".join(checked).encode()
    except TypeError:
        position, text = next((n, t) for n, t in enumerate(checked) if not isinstance(t, str))
        raise InputError(f"The text at index {position} is {text!r}, not a string.") from None
    except UnicodeEncodeError:
        return list(map(whole_characters, checked))
    return checked
