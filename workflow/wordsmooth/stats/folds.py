"""Cross-validation folds over the evaluation part."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from wordsmooth.corpora.parts import Parts
from wordsmooth.runtime.errors import InputError
from wordsmooth.stats.dealing import deal_folds
from wordsmooth.text.copies import copy_ids

if TYPE_CHECKING:
    import pyarrow as pa

MIN_BACKGROUND_TEXTS = 10


@dataclass(frozen=True)
class Folds:
    """`truth` indexes `categories`. It and `fold` have shape (texts,)."""

    categories: list[str]
    truth: np.ndarray
    fold: np.ndarray

    @property
    def count(self) -> int:
        return int(self.fold.max()) + 1

    def sizes(self) -> np.ndarray:
        """The number of texts, in shape (folds, categories)."""
        sizes = np.zeros((self.count, len(self.categories)), dtype=np.int64)
        np.add.at(sizes, (self.fold, self.truth), 1)
        return sizes

    def testable(self) -> np.ndarray:
        """Whether every fold has a text of the category. Shape (categories,)."""
        return self.sizes().min(axis=0) > 0


def make_folds(texts: Sequence[str], labels: Sequence[str], count: int, seed: int) -> Folds:
    """Stratified folds, with all copies of a text together. Too few texts are refused."""
    categories, truth = np.unique(np.array(labels, dtype=object), return_inverse=True)
    copies = copy_ids(texts)
    category_of_copy = truth[np.unique(copies, return_index=True)[1]]
    large_enough = int((np.bincount(category_of_copy) >= count).sum())
    if large_enough < 2:
        raise InputError(
            f"The corpus is too small: {count} folds need two categories with at least {count} "
            f"distinct texts each in the evaluation part, and it has {large_enough}."
        )
    return Folds(list(categories), truth, deal_folds(copies, truth, count, seed))


def corpus_folds(corpus: "pa.Table", parts: Parts, count: int, seed: int) -> Folds:
    """The folds of a corpus table's evaluation part. Either part is refused if too small."""
    evaluated = corpus.filter(parts.evaluated)
    folds = make_folds(evaluated["text"].to_pylist(), evaluated["label"].to_pylist(), count, seed)
    if (background := len(corpus) - len(evaluated)) < MIN_BACKGROUND_TEXTS:
        raise InputError(
            f"The corpus is too small: word2vec needs at least {MIN_BACKGROUND_TEXTS} texts in "
            f"the background part, and it has {background}."
        )
    return folds
