"""A pile's distinct texts, apart from those that make up much of it, such as an alert."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from wordsmooth.arrays.keys import KeyIndex
from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.copies import FEWEST_RECURRING, TIMES_THE_USUAL
from wordsmooth.runtime.errors import InputError
from wordsmooth.text.answers import non_answer
from wordsmooth.text.copies import copy_ids
from wordsmooth.text.hashes import scrambled, word_hashes
from wordsmooth.text.passages import WORDS_IN_A_MESSAGE
from wordsmooth.text.phrases import counted
from wordsmooth.text.preparation import learn_preparation
from wordsmooth.text.terms import count_terms


class Repeat(NamedTuple):
    """A much-repeated `text` or template, and its `rows`. The first has its commonest form."""

    text: str
    rows: np.ndarray


class Distinct(NamedTuple):
    """Prepared `texts`, and the `first` row of each. `places` has each row's among them, or -1.

    The rows of the `repeats` have none, nor do non-answers.
    """

    texts: list[str]
    first: np.ndarray
    places: np.ndarray
    repeats: list[Repeat]
    findings: list[str]


def distinct_texts(texts: Sequence[str], wanted: np.ndarray, most_repeats: int | None) -> Distinct:
    """Of the `wanted` rows. They are sorted, so that the order of the pile changes nothing."""
    rows = np.array(sorted(np.flatnonzero(wanted).tolist(), key=texts.__getitem__), int)
    prepared, _, findings = learn_preparation([texts[row] for row in rows.tolist()])
    copies = copy_ids(non_answer(text) or text for text in prepared)
    _, firsts, counts = np.unique(copies, return_index=True, return_counts=True)
    forms = [" ".join(prepared[first].split()) for first in firsts.tolist()]
    answered = np.array([non_answer(form) is None for form in forms], bool)
    if answered.sum() < 2:
        raise InputError("That takes two different texts or more.")

    usual = np.median(np.bincount(copy_ids(texts[row] for row in rows.tolist())))
    groups = [group for group in _much_repeated(forms, counts, usual) if forms[group[0]]][
        :most_repeats
    ]
    free = np.ones(len(forms), bool)
    for group in groups:
        free[group] = False
    while np.sum(free & answered) < 2:  # a map needs two
        free[groups.pop()] = True
    if lost := counts[free & ~answered].sum():
        findings.append(f"Set aside {counted(lost, 'row')} with no answer, such as “No comment”.")

    def repeat(group: np.ndarray) -> Repeat:
        others = np.isin(copies, group[1:])
        return Repeat(forms[group[0]], np.append(rows[copies == group[0]], rows[others]))

    kept, places = np.flatnonzero(free & answered), np.full(len(texts), -1)
    places[rows] = KeyIndex(kept).find(copies)
    own = [forms[place] for place in kept.tolist()]
    return Distinct(own, rows[firsts[kept]], places, list(map(repeat, groups)), findings)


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
    lettered = pc.utf8_is_alpha(terms.words).to_numpy(zero_copy_only=False)[words]
    slots = np.bincount(owners, ~fixed & lettered, len(texts))
    free = (kept < np.maximum(2 * slots, WORDS_IN_A_MESSAGE)) | (slots >= WORDS_IN_A_MESSAGE)
    keys[free] = np.flatnonzero(free)
    return np.unique(keys, return_inverse=True)[1]


def _much_repeated(texts: Sequence[str], copies: np.ndarray, usual: float) -> list[np.ndarray]:
    """Groups of distinct `texts`, by their `copies` in all. Each starts with its commonest.

    Where it is `usual` for a text to be repeated, that is how the file was made.
    """
    ids = _template_ids(texts)
    sizes = np.bincount(ids, copies)
    least = max(FEWEST_RECURRING, TIMES_THE_USUAL * usual, defaults.COMMON_TEXT * sizes.sum())
    large = np.flatnonzero(sizes >= least)
    order = np.argsort(-copies, kind="stable")
    return [order[ids[order] == n] for n in large[np.argsort(-sizes[large], kind="stable")]]
