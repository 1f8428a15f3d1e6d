"""The words, word pairs and character n-grams that a model knows, and how much each weighs."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from scipy import sparse

from wordsmooth.matrices import inverse_root, scale_columns, scale_rows, squared_lengths
from wordsmooth.text.hashes import word_hashes
from wordsmooth.text.ngrams import character_ngrams
from wordsmooth.text.terms import Terms

_NGRAM_LENGTHS = (3, 5)
_IDF_POWER = 1.5
_PAIR_WEIGHT = 0.7
# A table has a number per entry and class. Past the first size, pairs seen once are left out, and
# past the second, the rarest entries of any kind.
_SCORES_FOR_RARE_PAIRS = 8_000_000
_MOST_SCORES = 150_000_000
# A small file gets a smaller table, so that memory follows the rows, however many the classes.
_SCORES_PER_TEXT, _FEWEST_SCORES = 3000, 20_000_000


@dataclass(frozen=True)
class Vocabulary:
    """`words`, `pairs` and `ngrams` are sorted keys, so they show nothing of the texts' order.

    Each array of weights ends with one for the unknown.
    """

    words: np.ndarray
    word_weights: np.ndarray
    pairs: np.ndarray
    pair_weights: np.ndarray
    ngrams: np.ndarray
    ngram_weights: np.ndarray

    def locate(self, terms: Terms) -> tuple[np.ndarray, np.ndarray]:
        """Our index for each of the words and pairs in `terms`, or -1."""
        words = search(self.words, word_hashes(terms.words))
        return words, search(self.pairs, pair_keys(words, terms.pairs))

    def weigh(
        self, terms: Terms, words: np.ndarray, pairs: np.ndarray
    ) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The tf-idf of words and of pairs, together of unit length, in the columns of `terms`."""
        by_word, by_pair = self.word_weights[words], self.pair_weights[pairs]
        scale = inverse_root(
            squared_lengths(terms.word_counts, by_word)
            + squared_lengths(terms.pair_counts, by_pair)
        )
        return (
            scale_rows(scale_columns(terms.word_counts, by_word), scale),
            scale_rows(scale_columns(terms.pair_counts, by_pair), scale),
        )

    def spell(self, words: pa.Array) -> tuple[sparse.csr_array, np.ndarray]:
        """Each word's weighted n-grams, (words, n-grams), and its length with the unknown ones."""
        owners, hashes = character_ngrams(words.to_pylist(), *_NGRAM_LENGTHS)
        columns = search(self.ngrams, hashes)
        weights, known = self.ngram_weights[columns], columns >= 0
        places = owners[known].astype(np.int32), columns[known].astype(np.int32)
        parts = sparse.csr_array((weights[known], places), shape=(len(words), len(self.ngrams)))
        return parts, np.sqrt(np.bincount(owners, weights**2, len(words))).astype(np.float32)


def spelling_counts(terms: Terms, lengths: np.ndarray) -> sparse.csr_array:
    """Word counts, scaled so that a text's n-grams have unit length if its words share none."""
    return scale_rows(terms.word_counts, inverse_root(squared_lengths(terms.word_counts, lengths)))


def learn_vocabulary(terms: Terms, classes: int) -> Vocabulary:
    texts = terms.word_counts.shape[0]
    most = min(_MOST_SCORES, max(_FEWEST_SCORES, _SCORES_PER_TEXT * texts)) // classes

    def weights(frequency: np.ndarray) -> np.ndarray:
        # The unknown weighs as a term seen once, which is what it was during validation.
        frequency = np.append(np.minimum(frequency, texts), 1)
        return ((np.log((1 + texts) / (1 + frequency)) + 1) ** _IDF_POWER).astype(np.float32)

    word_frequency = np.bincount(terms.word_counts.indices, minlength=len(terms.words))
    kept, keys = (
        _commonest(word_frequency, min(2 * most, _MOST_SCORES // classes // 2)),
        word_hashes(terms.words),
    )
    kept = kept[np.argsort(keys[kept])]
    owners, hashes = character_ngrams(terms.words.to_pylist(), *_NGRAM_LENGTHS)
    ngrams, ngram_ids = np.unique(hashes, return_inverse=True)
    ngram_frequency = np.bincount(ngram_ids, word_frequency[owners])
    kept_ngrams = _commonest(ngram_frequency, most)
    vocabulary = Vocabulary(
        keys[kept],
        weights(word_frequency[kept]),
        np.zeros(0, np.int64),
        np.zeros(1, np.float32),
        ngrams[kept_ngrams],
        weights(ngram_frequency[kept_ngrams]),
    )

    keys = pair_keys(vocabulary.locate(terms)[0], terms.pairs)
    frequency = np.bincount(terms.pair_counts.indices, minlength=len(keys)) * (keys >= 0)
    if len(keys) * classes > _SCORES_FOR_RARE_PAIRS:
        frequency[frequency == 1] = 0
    kept = _commonest(frequency, most)
    kept = kept[np.argsort(keys[kept])]
    return replace(
        vocabulary, pairs=keys[kept], pair_weights=_PAIR_WEIGHT * weights(frequency[kept])
    )


def _commonest(frequency: np.ndarray, most: int) -> np.ndarray:
    """The indices, in order, of up to `most` entries that occur."""
    return np.sort(np.argsort(-frequency, kind="stable")[: min(most, np.count_nonzero(frequency))])


def pair_keys(words: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """One number per pair, from its words' indices in `words`; negative if either is unknown."""
    first = np.append(words, np.iinfo(np.int32).max).astype(np.int64)[pairs[0]]
    return first << 32 | words[pairs[1]]


def search(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The index of each of `wanted` in the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    # Searching in order stays in the cache, which more than pays for the sort.
    order, found = np.argsort(wanted), np.empty(len(wanted), np.int64)
    places = np.minimum(np.searchsorted(keys, wanted[order]), len(keys) - 1)
    found[order] = np.where(keys[places] == wanted[order], places, -1)
    return found
