"""Many texts as one array of word numbers. Each distinct chunk of text is split only once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from wordsmooth.text.hashes import utf8
from wordsmooth.text.tokens import SPELLING, WORD, normalise

# Punctuation and symbols are tokens too: a question mark or an emoji can decide a category.
_TOKEN = regex.compile(rf"{WORD.pattern}|[\p{{P}}\p{{S}}]", flags=regex.VERSION1)

_PUNCTUATION = regex.compile(r"[\p{P}!-/:-@\[-`{-~]")

_PLAIN_BYTES = bytes(max(byte, 32) for byte in range(256)).lower()  # control characters are spaces
_SPACE, _INSIDE, _MARK = range(3)
# + and # stay inside a chunk, for C++ and C#.
_BYTE_KINDS = bytes(
    _SPACE
    if byte <= 32
    else _INSIDE
    if byte > 127 or chr(byte).isalnum() or byte in b"+#"
    else _MARK
    for byte in range(256)
)


@dataclass(frozen=True)
class Sequences:
    """Text `i` is `ids[starts[i]:starts[i + 1]]`, whose numbers index `words`.

    `marks` says which of those are punctuation.
    """

    words: pa.Array
    marks: np.ndarray
    ids: np.ndarray
    starts: np.ndarray


def _chunks(texts: Sequence[str]) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """Cut at ASCII spaces and marks, byte by byte.

    Returns the distinct chunks, each chunk's number among those, and each text's first chunk.
    """
    raw, bounds = utf8(pa.array(texts, pa.large_string()))
    data = raw.tobytes().translate(_PLAIN_BYTES)
    kinds = np.frombuffer(data.translate(_BYTE_KINDS), np.uint8)
    inside, begins = kinds == _INSIDE, np.ones(len(raw) + 1, bool)
    begins[1:-1] = ~(inside[1:] & inside[:-1])
    begins[bounds] = True
    begins[:-1] &= kinds != _SPACE
    # A chunk keeps the spaces after it until it is one of the few distinct ones, which copies less.
    cuts = np.flatnonzero(begins)
    chunks = pa.LargeStringArray.from_buffers(len(cuts) - 1, *map(pa.py_buffer, (cuts, data)))
    spaced = chunks.dictionary_encode()
    bare = pc.ascii_rtrim_whitespace(spaced.dictionary).dictionary_encode()
    ids = bare.indices.to_numpy().take(spaced.indices.to_numpy())
    return bare.dictionary, ids, cuts.searchsorted(bounds)


def tokenise(texts: Sequence[str], spelling: int = SPELLING) -> Sequences:
    """Split texts into lower-case words, punctuation marks and symbols."""
    distinct, ids, firsts = _chunks(texts)
    # Most distinct chunks are one plain word. Only the rest need Unicode's rules and the pattern.
    odd = np.flatnonzero(~pc.ascii_is_alnum(distinct).to_numpy(zero_copy_only=False))
    if not len(odd):
        return Sequences(distinct, np.zeros(len(distinct), bool), ids, firsts)
    split = [_TOKEN.findall(normalise(chunk, spelling)) for chunk in distinct.take(odd).to_pylist()]
    tokens = [token for found in split for token in found]

    # `numbers` has the word of each plain chunk, and then of each of those tokens.
    plain = np.ones(len(distinct), bool)
    plain[odd] = False
    words = pa.concat_arrays([distinct.filter(plain), pa.array(tokens, pa.large_string())])
    words, count = words.dictionary_encode(), len(distinct) - len(odd)
    numbers = words.indices.to_numpy()
    marks = np.zeros(len(words.dictionary), bool)
    marks[numbers[count:]] = [bool(_PUNCTUATION.fullmatch(token)) for token in tokens]
    sizes, starts = np.ones(len(distinct), int), np.cumsum(plain) - 1
    sizes[odd] = list(map(len, split))
    starts[odd] = count + np.cumsum(sizes[odd]) - sizes[odd]
    lengths = sizes.take(ids)
    ends = np.concatenate([[0], np.cumsum(lengths)])
    spans = np.repeat(starts.take(ids) - ends[:-1], lengths) + np.arange(ends[-1])
    return Sequences(words.dictionary, marks, numbers.take(spans), ends[firsts])
