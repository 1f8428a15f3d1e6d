"""What each word added to the score of a text's best label."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wordsmooth.classifier.model.tables import Part, Reading


class Explanation(NamedTuple):
    """The best class's `score` is `bias` + `encoder` + the sum of `words`' values."""

    score: float
    bias: float
    encoder: float
    words: dict[str, float]


def explain(
    reading: Reading,
    words: list[str],
    scores: np.ndarray,
    chosen: np.ndarray,
    biases: np.ndarray,
    by_encoder: np.ndarray,
) -> Iterator[Explanation]:
    """A word's share is its own, its spelling's, and half that of each pair that it is in.

    `scores` and `by_encoder`, the encoder's part of them, have shape (texts, classes).
    `chosen` is the class to explain for each text.
    """
    pairs = reading.pair_words
    # A text's first word is paired with the start of the text, and gets both halves.
    firsts, seconds = np.where(pairs < 0, pairs[1], pairs).tolist()
    for row, best in enumerate(chosen):
        score = float(scores[row, best])
        if not reading.known[row]:
            yield Explanation(score=score, bias=score, encoder=0.0, words={})
            continue
        shares: dict[str, float] = defaultdict(float)
        for part in (reading.words, reading.spelling):
            for word, share in _shares(part, row, best):
                shares[words[word]] += share
        for pair, share in _shares(reading.pairs, row, best):
            shares[words[firsts[pair]]] += share / 2
            shares[words[seconds[pair]]] += share / 2
        ranked = dict(sorted(shares.items(), key=lambda item: -item[1]))
        yield Explanation(score, float(biases[best]), float(by_encoder[row, best]), ranked)


def _shares(part: Part, row: int, best: int) -> Iterator[tuple[int, float]]:
    entries = slice(*part.values.indptr[row : row + 2])
    columns = part.values.indices[entries]
    shares = part.values.data[entries] * part.table[columns, best]
    return zip(columns.tolist(), shares.tolist(), strict=True)
