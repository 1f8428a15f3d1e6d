"""What each word added to the score of a text's best label."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordsmooth.classifier.model.scorers import Batch, Scores


class Explanation(NamedTuple):
    """The best class's `score` is `bias` + `encoder` + the sum of `words`' values."""

    score: float
    bias: float
    encoder: float
    words: dict[str, float]


@dataclass(frozen=True)
class Explanations:
    """Those of many texts. `texts`, `words` and `shares` have an entry per word of each text, in
    the order of the texts and then from the largest share."""

    score: np.ndarray
    bias: np.ndarray
    encoder: np.ndarray
    texts: np.ndarray
    words: pa.Array
    shares: np.ndarray

    def __iter__(self) -> Iterator[Explanation]:
        entries = list(zip(self.words.to_pylist(), self.shares.tolist(), strict=True))
        bounds = pairwise(np.searchsorted(self.texts, np.arange(len(self.score) + 1)).tolist())
        totals = np.column_stack([self.score, self.bias, self.encoder]).tolist()
        for (score, bias, encoder), (start, end) in zip(totals, bounds, strict=True):
            yield Explanation(score, bias, encoder, dict(entries[start:end]))


def explain(
    batch: Batch, scores: Scores, chosen: np.ndarray, factor: np.ndarray, encoder: np.ndarray
) -> Explanations:
    """A word's share is its own, its subwords', and half that of each pair that it is in.

    For each text: the class `chosen`, the `factor` on its words' scores, and its `encoder`'s score.
    """
    terms, (pairs,) = batch.terms, scores.by_pair
    bag, size = terms.word_bag, len(terms.words)
    shares = np.sum([summand.towards(chosen) for summand in scores.by_word], axis=0, dtype=float)
    firsts, seconds = terms.pair_words(terms.pair_bag.ids[batch.weighed.known_pairs])
    halves, keys = pairs.towards(chosen) / 2, bag.texts * size + bag.ids
    # A text's first word is paired with the start of the text, and gets both halves.
    for words in (np.where(firsts < 0, seconds, firsts), seconds):
        shares += np.bincount(keys.searchsorted(pairs.texts * size + words), halves, len(keys))
    shares *= factor[bag.texts]
    kept = np.flatnonzero(scores.known[bag.texts])
    kept = kept[within_texts(bag.texts[kept], -shares[kept])]
    bias = scores.biases[chosen] * factor * scores.known
    score = bias + encoder + np.bincount(bag.texts[kept], shares[kept], terms.texts)
    return Explanations(
        score, bias, encoder, bag.texts[kept], terms.words.take(bag.ids[kept]), shares[kept]
    )


def within_texts(texts: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The order that sorts each text's entries by their values."""
    return np.argsort(texts + values / (2 * np.abs(values).max(initial=0) + 1))
