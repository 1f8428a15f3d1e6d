"""Score a method with few labels on the smoothing study's folds, or on the corpus's own split."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record
from wordsmooth.smoothing.counts import WordCounts
from wordsmooth.stats.folds import Folds
from wordsmooth.stats.splits import Split, training_rows
from wordsmooth.studies.curves.outcome import Curve, OwnSplit
from wordsmooth.studies.trial import Trial
from wordsmooth.svm.learner import SvmSettings


@dataclass(frozen=True)
class MethodSettings:
    """`l` is for a method that reads the paper's clusters."""

    variant: str
    function: str
    l: float | None
    svm: SvmSettings


@dataclass(frozen=True)
class Background:
    """A trial's rows are the whole corpus, both `parts`. `files` are what its method reads."""

    parts: Parts
    categories: list[str]
    files: list[Path]
    l: float | None
    jobs: int


def corpus_trial(
    tokens: Path, parts: Path, files: list[Path], settings: MethodSettings, jobs: int
) -> Trial[Background]:
    """The trial that trains on the background, and predicts the evaluation part."""
    table, split = read_record(TokenTable, tokens), read_record(Parts, parts)
    return Trial(
        WordCounts(table.counts(), table.words),
        table.truth,
        [(split.background, split.evaluation)],
        settings.svm,
        Background(split, table.categories, files, settings.l, jobs),
    )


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


def learning_curve(
    trial: Trial[Background],
    method: MethodSettings,
    folds: Folds,
    samples: dict[int, list[Split]],
) -> Curve:
    """Cross-validate on the `nested_samples` of each size."""
    rows = trial.learned.parts.evaluation
    # The folds number only the categories of the evaluation part, and no others are trained on.
    code_of = {category: code for code, category in enumerate(folds.categories)}
    codes = np.array([code_of.get(name, -1) for name in trial.learned.categories])
    predicted, unconverged, unseen = np.empty((len(samples), len(rows)), np.int64), [], []
    for row, splits in zip(predicted, samples.values(), strict=True):
        in_corpus = [(rows[train], rows[test]) for train, test in splits]
        attempt = replace(trial, splits=in_corpus).run("curves", method.function)
        unconverged.append(attempt.unconverged_fits)
        unseen.append(float(np.mean([trial.data.share_unseen(*split) for split in in_corpus])))
        for (_, test), guess in zip(splits, attempt.predictions, strict=True):
            row[test] = codes[guess]
    return Curve(method.variant, list(samples), predicted, unconverged, unseen)


def own_split(trial: Trial[Background], method: MethodSettings) -> OwnSplit:
    (predicted,) = trial.run("curves", method.function).predictions
    return OwnSplit(method.variant, trial.truth[trial.learned.parts.evaluation], predicted)
