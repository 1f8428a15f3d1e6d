"""Cut words into the longest pieces that a list has, as a subword tokenizer would."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordsmooth.text.hashes import byte_hashes, utf8

LONGEST_PIECE = 16  # bytes
_MOST_PIECES = 12  # of one word; more would only be a code or an address
_PLACES = np.arange(LONGEST_PIECE)
_SPACE, _NOTHING = pa.scalar(" ", pa.large_string()), pa.scalar("", pa.large_string())
_BYTE_HASHES = byte_hashes(np.tile(np.arange(256), LONGEST_PIECE), np.repeat(_PLACES, 256))


def word_pieces(
    words: pa.LargeStringArray, find: Callable[[np.ndarray], np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Return each piece's word number and index, word by word. A space marks a word's start.

    `find` gives the index for each of some `word_hashes`, or -1. A byte in no piece is skipped.
    """
    raw, bounds = utf8(pc.binary_join_element_wise(_SPACE, words, _NOTHING))
    raw = np.concatenate([raw, np.zeros(LONGEST_PIECE, np.uint8)])
    owners, starts, ends = np.arange(len(words)), bounds[:-1], bounds[1:]
    found_owners, found = [owners[:0]], [owners[:0]]
    while len(owners) and len(found) <= _MOST_PIECES:
        width = min(LONGEST_PIECE, int((ends - starts).max()))
        places = starts[:, None] + _PLACES[:width]
        prefixes = _BYTE_HASHES[raw[places] + 256 * _PLACES[:width]].cumsum(axis=1)
        inside, pieces = places < ends[:, None], np.full(places.shape, -1)
        pieces[inside] = find(prefixes[inside])
        last = width - 1 - (pieces[:, ::-1] >= 0).argmax(axis=1)
        longest = pieces[np.arange(len(owners)), last]
        matched = longest >= 0
        found_owners.append(owners[matched])
        found.append(longest[matched])
        starts = starts + np.where(matched, last + 1, 1)
        unfinished = starts < ends
        owners, starts, ends = owners[unfinished], starts[unfinished], ends[unfinished]
    owners = np.concatenate(found_owners)
    order = np.argsort(owners, kind="stable")
    return owners[order], np.concatenate(found)[order]
