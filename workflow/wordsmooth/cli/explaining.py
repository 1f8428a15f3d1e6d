"""Explanations as one cell each."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wordsmooth.classifier.model.explanation import Explanations, within_texts

_WORDS_SHOWN = 6
_TOTALS = pa.array(["(other words)", "(encoder)", "(bias)"], pa.large_string())


def in_words(why: Explanations) -> np.ndarray:
    """The words that mattered most, and what else makes up the best label's score; or None."""
    count, by_size = len(why.score), within_texts(why.texts, -np.abs(why.shares))
    rank = np.arange(len(by_size)) - np.searchsorted(why.texts, np.arange(count))[why.texts]
    shown = np.zeros(len(by_size), bool)
    shown[by_size[rank < _WORDS_SHOWN]] = True
    rest = np.bincount(why.texts, why.shares * ~shown, count)

    texts = np.concatenate([why.texts, np.repeat(np.arange(count), len(_TOTALS))])
    names = np.concatenate(
        [np.arange(len(shown)), np.tile(np.arange(len(_TOTALS)) + len(shown), count)]
    )
    shares = np.concatenate(
        [why.shares * shown, np.column_stack([rest, why.encoder, why.bias]).ravel()]
    )
    hundredths = np.rint(100 * shares).astype(int)
    kept = np.flatnonzero(hundredths)
    kept = kept[np.argsort(texts[kept], kind="stable")]
    numbers = pa.array(hundredths[kept]).dictionary_encode()
    written = pa.array(
        [f"{n / 100:+.2f}" for n in numbers.dictionary.to_pylist()], pa.large_string()
    )
    space, between = (pa.scalar(text, pa.large_string()) for text in (" ", "; "))
    words = pa.concat_arrays([why.words, _TOTALS]).take(names[kept])
    parts = pc.binary_join_element_wise(words, written.take(numbers.indices), space)
    bounds = np.searchsorted(texts[kept], np.arange(count + 1))
    cells = pc.binary_join(pa.LargeListArray.from_arrays(bounds, parts), between)
    return np.array([cell or None for cell in cells.to_pylist()], object)
