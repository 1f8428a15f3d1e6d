"""What a method of any study is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Generic, Literal, NamedTuple, TypeVar

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import presence
from wordsmooth.smoothing.counts import WordCounts
from wordsmooth.stats.splits import Learner, Split, predict_splits
from wordsmooth.studies.method import module_of
from wordsmooth.svm.learner import TOLERANCE, SvmSettings, svm_predictions
from wordsmooth.vectors.term_weights import fit_term_weights

Learned = TypeVar("Learned")
TermWeighting = Literal["counts", "binary", "tfidf"]


class Attempt(NamedTuple):
    """The predictions for each split, and the share of the tokens that were replaced."""

    predictions: list[np.ndarray]
    unconverged_fits: int
    replaced: float = 0.0


@dataclass(frozen=True)
class Trial(Generic[Learned]):
    """A method trains on the first rows of each of `splits`, and predicts the second.

    `data` has each text's word counts, and `truth` its category. `learned` is what the study
    offers beside them, such as clusters or vectors.
    """

    data: WordCounts
    truth: np.ndarray
    splits: Sequence[Split]
    svm: SvmSettings
    learned: Learned
    weighting: TermWeighting = "counts"

    def run(self, study: str, function: str) -> Attempt:
        module = import_module(f"wordsmooth.{module_of(study, function)}")
        return getattr(module, function.partition(".")[2])(self)

    def attempt(self, learner: Learner) -> Attempt:
        """Run `learner` on every split."""
        return Attempt(*predict_splits(learner, self.truth, self.splits))

    def weighted(self, counts: sparse.csr_array) -> sparse.csr_array:
        """Document frequencies come from all texts, and use no label."""
        if self.weighting == "tfidf":
            return fit_term_weights(counts, self.data.words, "tfidf", ()).apply(counts)
        return presence(counts) if self.weighting == "binary" else counts

    def svm_on(self, features: sparse.csr_array, tol: float = TOLERANCE) -> Attempt:
        """Run the SVM on every split. Rows that none uses have no effect on the result."""
        used = np.unique(np.concatenate([rows for split in self.splits for rows in split]))
        local = [(used.searchsorted(train), used.searchsorted(test)) for train, test in self.splits]
        return Attempt(*svm_predictions(features[used], self.truth[used], local, self.svm, tol))

    def svm_on_moved(self, columns: np.ndarray) -> Attempt:
        """Run the SVM on the counts, with each stored count moved to its entry in `columns`."""
        attempt = self.svm_on(self.weighted(self.data.moved_to(columns)))
        return attempt._replace(replaced=self.data.share_moved(columns))
