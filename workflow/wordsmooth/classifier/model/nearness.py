"""How much a text has in common with the training texts of its best class.

Scores come from a text at unit length, so one common word can score as high as a whole sentence.
"""

from dataclasses import dataclass

import numpy as np

from wordsmooth.classifier.model.scorers import Batch

# A word that the class never had still counts for this much of one that it had.
NEARNESS_OF_A_NEW_WORD = 0.5


def nearness(
    texts: np.ndarray, words: np.ndarray, weights: np.ndarray, seen: np.ndarray, best: np.ndarray
) -> np.ndarray:
    """The summed weight of each text's words, of which those new to its class count for less.

    `texts` and `words` have an entry per word of each text. `weights` and `seen` have a row per
    word, and `seen` packs a bit per class.
    """
    byte, bit = np.divmod(best, 8)
    had = seen[words, byte[texts]] & (128 >> bit)[texts]
    return np.bincount(texts, weights[words] * np.where(had, 1, NEARNESS_OF_A_NEW_WORD), len(best))


@dataclass(frozen=True)
class Nearness:
    """`seen` is for the vocabulary's words, and then the unknown one.

    Nineteen in twenty held-out texts that got the right label were at least as near as `usual`.
    """

    seen: np.ndarray
    usual: np.ndarray

    def of(self, batch: Batch, best: np.ndarray) -> np.ndarray:
        """Each text's closeness to its `best` class."""
        bag, words = batch.terms.word_bag, batch.weighed.words
        weights, seen = batch.vocabulary.word_weights[words], self.seen.take(words, axis=0)
        return closeness(nearness(bag.texts, bag.ids, weights, seen, best), self.usual)


def closeness(near: np.ndarray, usual: np.ndarray) -> np.ndarray:
    """1, or less for a text that is less near than usual."""
    return np.minimum(near / usual, 1).astype(np.float32)
