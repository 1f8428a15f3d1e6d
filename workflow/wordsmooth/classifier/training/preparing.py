"""Prepare a dataset's texts as new ones will be, and note which texts those were."""

from dataclasses import replace

import numpy as np

from wordsmooth.arrays.matrices import one_hot
from wordsmooth.classifier.data.copies import Copies
from wordsmooth.classifier.data.dataset import Dataset
from wordsmooth.classifier.model.memory import Memory, memory_keys
from wordsmooth.sheets.sheet import as_text
from wordsmooth.text.answers import non_answer
from wordsmooth.text.preparation import Prepared, learn_preparation


def prepared_dataset(given: Dataset) -> tuple[Dataset, Prepared]:
    """Its unlabelled texts are without the non-answers."""
    texts = [text if used else "" for text, used in zip(given.texts, given.weights, strict=True)]
    names = [*map(as_text, given.task.classes), *(given.phrases.texts if given.phrases else ())]
    classes = given.answer_marks[given.answers]
    found = learn_preparation(texts + given.unlabelled, classes, given.by_people.tolist(), names)
    others = [t for t in found.texts[len(texts) :] if non_answer(t) is None]
    return replace(given, texts=found.texts[: len(texts)], unlabelled=others), found


def remembered(given: Dataset, prepared: list[str], copies: Copies) -> Memory:
    """The first rows of `copies` are those of the `given` dataset, with the `prepared` texts."""
    ours = copies.members < len(given.texts)
    rows, pairs = copies.members[ours], np.repeat(np.arange(len(copies.rows)), copies.rows)[ours]
    texts, forms = ([some[row] for row in rows.tolist()] for some in (given.texts, prepared))
    prints, keys = memory_keys(texts, forms)
    # A form that two different texts take may be a third one's too, so it shows none to be old.
    of_texts, different = np.unique_counts(keys[np.unique(prints, return_index=True)[1]])
    own = ~(given.origins.guessed | given.origins.split)[rows]
    telling = np.isin(keys, of_texts[different == 1])
    kept = np.unique(keys[own & telling])

    stock = copies.frequent[pairs] | np.array([non_answer(f) is not None for f in forms], bool)
    stock &= own & (prints == keys)
    places, text = np.unique(kept.searchsorted(keys[stock]), return_inverse=True)
    by_text = one_hot(text, len(places)).T
    counts = (by_text @ copies.truth[pairs[stock]]).toarray()
    guessed = np.setdiff1d(keys[telling], kept)
    return Memory(kept, places, by_text.sum(axis=1), counts, kept[:0], guessed, np.array([False]))
