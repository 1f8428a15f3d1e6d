"""Score a method with few labels on the smoothing study's folds, or on the corpus's own split."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path

import numpy as np
from scipy import sparse

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.matrices import side_by_side, unit_rows
from wordsmooth.smoothing.counts import WordCounts
from wordsmooth.stats.folds import Folds
from wordsmooth.stats.splits import Predictor, Split, training_rows
from wordsmooth.studies.curves.outcome import Curve, OwnSplit
from wordsmooth.svm.learner import SvmSettings, svm_predictions


@dataclass(frozen=True)
class MethodSettings:
    """`l` is for a method that reads the paper's clusters, and `svm` for any but the classifier."""

    variant: str
    method: str
    l: float | None
    svm: SvmSettings | None
    seed: int


@dataclass(frozen=True)
class Sources:
    """What a method is given. `learned` are the files that its variant reads.

    The splits that it is asked to predict index the whole corpus, both parts.
    """

    table: TokenTable
    parts: Parts
    learned: list[Path]
    settings: MethodSettings
    jobs: int

    @cached_property
    def data(self) -> WordCounts:
        return WordCounts(self.table.counts(), self.table.words)

    def svm_on(self, features: sparse.csr_array) -> Predictor:
        assert self.settings.svm
        return partial(_svm_on_used_rows, features, self.table.truth, self.settings.svm)

    def svm_beside_counts(self, dense: np.ndarray) -> Predictor:
        """Both blocks of a text are equally long, so there is nothing to tune."""
        counts = self.data.counts
        lengths = np.sqrt(counts.power(2).sum(axis=1))[:, None]
        return self.svm_on(side_by_side(counts, (unit_rows(dense) * lengths).astype(np.float32)))

    def predictor(self) -> Predictor:
        return import_module(f"{__package__}.methods.{self.settings.method}").prepare(self)


def _svm_on_used_rows(
    features: sparse.csr_array, truth: np.ndarray, svm: SvmSettings, splits: Sequence[Split]
) -> tuple[list[np.ndarray], int]:
    """Without the unused rows, an SVM is the very one that the smoothing study fits."""
    used = np.unique(np.concatenate([rows for split in splits for rows in split]))
    local = [(np.searchsorted(used, train), np.searchsorted(used, test)) for train, test in splits]
    return svm_predictions(features[used], truth[used], local, svm)


def nested_samples(
    folds: Folds, sizes: Sequence[int], largest: int, seed: int
) -> dict[int, list[Split]]:
    """Each fold's split at every size that its training folds can fill, and then at the largest."""
    held = [folds.fold == number for number in range(folds.count)]
    most = min(largest, *(int(np.sum(~test)) for test in held))
    return {
        size: [(training_rows(~test, size, seed), np.flatnonzero(test)) for test in held]
        for size in sorted({min(size, most) for size in [*sizes, most]})
    }


def learning_curve(sources: Sources, folds: Folds, sizes: Sequence[int], largest: int) -> Curve:
    """Cross-validate at each size."""
    predict, rows = sources.predictor(), sources.parts.evaluation
    # The folds number only the categories of the evaluation part, and no others are trained on.
    code_of = {category: code for code, category in enumerate(folds.categories)}
    codes = np.array([code_of.get(name, -1) for name in sources.table.categories])
    samples = nested_samples(folds, sizes, largest, sources.settings.seed)
    predicted, unconverged = np.empty((len(samples), len(rows)), np.int64), []
    for row, splits in zip(predicted, samples.values(), strict=True):
        guesses, failed = predict([(rows[train], rows[test]) for train, test in splits])
        unconverged.append(failed)
        for (_, test), guess in zip(splits, guesses, strict=True):
            row[test] = codes[guess]
    return Curve(sources.settings.variant, list(samples), predicted, unconverged)


def own_split(sources: Sources) -> OwnSplit:
    """Train on the background, and predict the evaluation part."""
    parts = sources.parts
    (predicted,), _ = sources.predictor()([(parts.background, parts.evaluation)])
    return OwnSplit(sources.settings.variant, sources.table.truth[parts.evaluation], predicted)
