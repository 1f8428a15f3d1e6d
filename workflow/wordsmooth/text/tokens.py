"""Words, in any language, without a tagger."""

import unicodedata
from collections.abc import Iterable

import regex

from wordsmooth.errors import InputError

MAX_TEXT_CHARACTERS = 1_000_000  # as much as spaCy will tag

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
WORD = regex.compile(
    rf"{_UNSPACED}\p{{M}}*"
    rf"|[[\p{{L}}\p{{N}}]--{_UNSPACED}][[\p{{L}}\p{{N}}\p{{M}}]--{_UNSPACED}]*"
    r"(?:(?:\+\+|#)(?![\p{L}\p{N}]))?",
    flags=regex.VERSION1,
)


def normalise(text: str) -> str:
    """Lower-case `text`, and give composed and decomposed accents one spelling."""
    return unicodedata.normalize("NFKC", text).lower()


def words(text: str) -> list[str]:
    """Split `text` into lower-case words. Scripts without spaces give a word per character.

    >>> words("C++ or C#, in 中文?")
    ['c++', 'or', 'c#', 'in', '中', '文']
    """
    return WORD.findall(normalise(text))


def checked_texts(texts: Iterable[str]) -> list[str]:
    """Return `texts` as a list, refusing a lone string and anything that is not a string."""
    if isinstance(texts, str) or getattr(texts, "ndim", 1) != 1:
        raise InputError("Expected a list of texts, one string for each.")
    checked = list(texts)
    for position, text in enumerate(checked):
        if not isinstance(text, str):
            raise InputError(f"The text at index {position} is {text!r}, not a string.")
    return checked
