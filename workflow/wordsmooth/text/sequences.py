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


def _chunks(texts: Sequence[str]) -> tuple[pa.Array, np.ndarray]:
    """Cut at ASCII spaces and marks, byte by byte. Returns the chunks, and each text's first."""
    raw, bounds = utf8(pa.array(texts, pa.large_string()))
    data = raw.tobytes().lower()
    kinds = np.frombuffer(data.translate(_BYTE_KINDS), np.uint8)
    begins = np.ones(len(raw) + 1, bool)
    begins[1:-1] = (kinds[1:] != _INSIDE) | (kinds[:-1] != _INSIDE)
    begins[bounds] = True
    # The pieces between cuts are chunks, and single spaces to be dropped.
    cuts = np.flatnonzero(begins)
    kept = kinds[cuts[:-1]] != _SPACE
    buffers = pa.py_buffer(cuts), pa.py_buffer(data)
    chunks = pa.LargeStringArray.from_buffers(len(kept), *buffers).filter(pa.array(kept))
    return chunks, np.searchsorted(np.compress(kept, cuts), bounds)


def tokenise(texts: Sequence[str], spelling: int = SPELLING) -> Sequences:
    """Split texts into lower-case words, punctuation marks and symbols."""
    chunks, firsts = _chunks(texts)
    chunks = chunks.dictionary_encode()
    # Most distinct chunks are one plain word. Only the rest need Unicode's rules and the pattern.
    distinct, ids = chunks.dictionary, chunks.indices.to_numpy()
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
