"""Macro-F against the number of labelled texts, on the smoothing study's folds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from wordsmooth.corpora.table import EVALUATION
from wordsmooth.smoothing.counts import WordCounts
from wordsmooth.stats.folds import Folds
from wordsmooth.stats.splits import Learner, Split, predict_splits, training_rows
from wordsmooth.studies.curves.outcome import Curve
from wordsmooth.svm.learner import SvmSettings, svm_learner
from wordsmooth.text.counts import count_words


@dataclass(frozen=True)
class Sources:
    """What a variant's method is given. `learned` is the file that the variant reads, if any.

    `tokens` has both parts of the corpus, and `folds` covers its evaluation part.
    """

    tokens: pa.Table
    folds: Folds
    svm: SvmSettings | None
    seed: int
    learned: Path | None
    l: float | None
    jobs: int

    @cached_property
    def evaluated(self) -> np.ndarray:
        """Which rows of `tokens` are in the evaluation part."""
        return self.tokens["part"].to_numpy() == EVALUATION

    @cached_property
    def everything(self) -> WordCounts:
        """The counts of both parts."""
        return WordCounts(*count_words(self.tokens["tokens"].combine_chunks()))

    @cached_property
    def data(self) -> WordCounts:
        """The counts of the evaluation part."""
        return WordCounts(self.everything.counts[self.evaluated], self.everything.words)

    def svm_on(self, features: sparse.csr_array, truth: np.ndarray) -> "Prepared":
        assert self.svm, "a variant that reads the texts gets no SVM settings"
        return Prepared(svm_learner(features, truth, self.svm), truth)


class Prepared(NamedTuple):
    """`truth` has an entry per evaluation text. Any further rows are in every training set."""

    learner: Learner
    truth: np.ndarray


def nested_samples(folds: Folds, sizes: Sequence[int], seed: int) -> dict[int, list[Split]]:
    """Each fold's split at every size that its training folds can fill, and then at full size."""
    held = [folds.fold == number for number in range(folds.count)]
    most = min(int(np.sum(~test)) for test in held)
    return {
        size: [(training_rows(~test, size, seed), np.flatnonzero(test)) for test in held]
        for size in sorted({min(size, most) for size in [*sizes, most]})
    }


def learning_curve(variant: str, method: str, sources: Sources, sizes: Sequence[int]) -> Curve:
    """Cross-validate at each size."""
    learner, truth = import_module(f"{__package__}.methods.{method}").prepare(sources)
    folds, seed = sources.folds, sources.seed
    always = np.arange(len(folds.truth), len(truth))
    samples = nested_samples(folds, sizes, seed)
    predicted = np.empty((len(samples), len(folds.truth)), dtype=np.int64)
    unconverged = []
    for row, splits in zip(predicted, samples.values(), strict=True):
        widened = [(np.concatenate([train, always]), test) for train, test in splits]
        guesses, failed = predict_splits(learner, truth, widened)
        unconverged.append(failed)
        for (_, test), guess in zip(splits, guesses, strict=True):
            row[test] = guess
    return Curve(variant, list(samples), predicted, unconverged)
