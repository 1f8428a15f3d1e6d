"""The texts and templates that make up much of a pile, such as a stock answer or an alert."""

from collections.abc import Sequence

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.copies import FEWEST_RECURRING, TIMES_THE_USUAL
from wordsmooth.text.hashes import scrambled, word_hashes
from wordsmooth.text.terms import count_terms

# A template has at least this many fixed words. People's own sentences often share fewer.
FIXED_WORDS = 4


def _template_ids(texts: Sequence[str]) -> np.ndarray:
    """Number some distinct texts, alike where they are the same but for a few slots.

    A slot holds a word that far fewer texts have than is usual for the words around it.
    """
    terms = count_terms(texts)
    worded = ~terms.marks[terms.word_bag.ids]
    owners, words = terms.word_bag.texts[worded], terms.word_bag.ids[worded]
    uses, sizes = np.log(np.bincount(words)[words]), np.bincount(owners, minlength=len(texts))
    fixed = uses > (np.bincount(owners, uses, len(texts)) / sizes.clip(1))[owners] - np.log(2)
    keys, kept = np.zeros(len(texts), np.uint64), np.bincount(owners, fixed, len(texts))
    np.add.at(keys, owners[fixed], scrambled(word_hashes(terms.words))[words[fixed]])
    free = (kept < FIXED_WORDS) | (kept < 2 * (sizes - kept))
    keys[free] = np.flatnonzero(free)
    return np.unique(keys, return_inverse=True)[1]


def much_repeated(texts: Sequence[str], copies: np.ndarray) -> list[np.ndarray]:
    """Groups of distinct `texts`, by their `copies` in all. Each starts with its commonest.

    Where every text is repeated, that is how the file was made.
    """
    ids = _template_ids(texts)
    sizes = np.bincount(ids, copies)
    usual = TIMES_THE_USUAL * np.median(sizes)
    large = np.flatnonzero(
        sizes >= max(FEWEST_RECURRING, usual, defaults.COMMON_TEXT * sizes.sum())
    )
    order = np.argsort(-copies, kind="stable")
    return [order[ids[order] == n] for n in large[np.argsort(-sizes[large], kind="stable")]]
