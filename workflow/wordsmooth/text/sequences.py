"""Many texts as one array of word numbers. Each distinct chunk of text is split only once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from wordsmooth.text.tokens import WORD, normalise

# Punctuation and symbols are tokens too: a question mark or an emoji can decide a category.
_TOKEN = regex.compile(rf"{WORD.pattern}|[\p{{P}}\p{{S}}]", flags=regex.VERSION1)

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
    """Text `i` is `ids[starts[i]:starts[i + 1]]`, whose numbers index `words`."""

    words: pa.Array
    ids: np.ndarray
    starts: np.ndarray


def _spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges that begin at `starts` and have `lengths`, joined into one array."""
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def _chunks(texts: Sequence[str]) -> tuple[pa.Array, np.ndarray]:
    """Cut at ASCII spaces and marks, byte by byte. Returns the chunks, and each text's first."""
    _, offsets, data = pc.ascii_lower(pa.array(texts, pa.large_string())).buffers()
    bounds = np.frombuffer(offsets, np.int64, len(texts) + 1)
    raw = np.frombuffer(data or b"", np.uint8, bounds[-1])
    kinds = np.frombuffer(raw.tobytes().translate(_BYTE_KINDS), np.uint8)
    begins = np.ones(len(raw) + 1, bool)
    begins[1:-1] = (kinds[1:] != _INSIDE) | (kinds[:-1] != _INSIDE)
    begins[bounds] = True
    # The pieces between cuts are chunks, and single spaces to be dropped.
    cuts = np.flatnonzero(begins)
    kept = kinds[cuts[:-1]] != _SPACE
    buffers = pa.py_buffer(cuts), pa.py_buffer(raw)
    chunks = pa.LargeStringArray.from_buffers(len(kept), *buffers).filter(pa.array(kept))
    return chunks, np.searchsorted(np.compress(kept, cuts), bounds)


def tokenise(texts: Sequence[str], fold: bool = True) -> Sequences:
    """Split texts into lower-case words, punctuation marks and symbols."""
    chunks, firsts = _chunks(texts)
    chunks = chunks.dictionary_encode()
    # Most distinct chunks are one plain word. Only the rest need Unicode's rules and the pattern.
    plain = pc.ascii_is_alnum(chunks.dictionary)
    simple, rest = chunks.dictionary.filter(plain), chunks.dictionary.filter(pc.invert(plain))
    others = [_TOKEN.findall(normalise(chunk, fold)) for chunk in rest.to_pylist()]
    pieces = pa.array([token for tokens in others for token in tokens], pa.large_string())
    words = pa.concat_arrays([simple, pieces]).dictionary_encode()

    # `sizes` has the plain chunks first, and `place` is where each chunk stands in it.
    sizes = np.concatenate([np.ones(len(simple), int), np.fromiter(map(len, others), int)])
    order = np.argsort(~plain.to_numpy(zero_copy_only=False), kind="stable")
    place = np.argsort(order, kind="stable")[chunks.indices.to_numpy()]
    lengths = sizes[place]
    ids = words.indices.to_numpy()[_spans((np.cumsum(sizes) - sizes)[place], lengths)]
    return Sequences(words.dictionary, ids, np.concatenate([[0], np.cumsum(lengths)])[firsts])
