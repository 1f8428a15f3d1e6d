"""How `fit` holds rows out: at random, forward in time, or across groups."""

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.runtime.errors import InputError
from wordsmooth.stats.dealing import deal_folds
from wordsmooth.stats.splits import Split

# Three folds are faster, but a precision of 95% then reaches only 94.5%.
FOLDS = 5
# Below this many texts a fifth of them makes a real difference to a model, so there are more folds.
FEW_TEXTS, FOLDS_FOR_FEW = 1000, 10
# With few classes more are validated anyway, up to this many scores.
AMPLE_SCORES = 10_000_000
# Each view's held-out scores take at most 200 MB, and less for a small file with many classes.
MOST_HELD_OUT_SCORES, HELD_OUT_SCORES_PER_ROW = 50_000_000, 1500


def validation_splits(
    answers: np.ndarray,
    copies: np.ndarray,
    times: np.ndarray | None,
    groups: np.ndarray | None,
    seed: int,
    recurring: np.ndarray | None = None,
    classes: int | None = None,
    unlabelled: int = 0,
    fewest_answers: int = 2,
) -> list[Split]:
    """No row is validated twice, or by a model that trained on a copy of it.

    `times` and `groups` are ranks from 0. With both, later rows of new groups are validated.
    `recurring` rows are never held out, since new data holds them too. `answers` numbers each
    row's class, or its set of several among so many `classes`. A split must train on the
    `fewest_answers`.
    """
    if times is not None:
        masks = _forward_in_time(times)
        if groups is not None:
            masks = [(train, test & ~np.isin(groups, groups[train])) for train, test in masks]
    else:
        count = FOLDS_FOR_FEW if copies.max() + unlabelled < FEW_TEXTS else FOLDS
        fold = (
            deal_folds(copies, answers, count, seed) if groups is None else _by_group(groups, count)
        )
        masks = [(fold != number, fold == number) for number in range(count)]
    if recurring is not None:
        masks = [(train | recurring, test & ~recurring) for train, test in masks]
    splits = [
        (np.flatnonzero(train & ~np.isin(copies, copies[test])), np.flatnonzero(test))
        for train, test in masks
    ]
    splits = [
        (train, test)
        for train, test in splits
        if len(test) and len(set(answers[train])) >= fewest_answers
    ]
    unrepeated = recurring is None or not recurring.all()
    if not splits and unrepeated and (times is not None or groups is not None):
        raise InputError(
            "These times or groups leave nothing to validate on: that takes some later rows, or "
            "rows of another group, and two classes among the rest."
        )
    scores = min(MOST_HELD_OUT_SCORES, HELD_OUT_SCORES_PER_ROW * len(answers))
    classes = classes or int(answers.max()) + 1
    ample = max(defaults.AMPLE_ROWS, AMPLE_SCORES // classes)
    return _at_most(splits, min(scores // classes, ample), seed)


def _at_most(splits: list[Split], rows: int, seed: int) -> list[Split]:
    """The last splits that together validate at most `rows`, or else a sample of the last one."""
    while len(splits) > 1 and sum(len(test) for _, test in splits) > rows:
        splits = splits[1:]
    rng = np.random.default_rng(seed)
    return [(train, np.sort(rng.permutation(test)[:rows])) for train, test in splits]


# Three steps forward in time, each with most of the rows to learn from.
TIME_CUTS = (0.7, 0.8, 0.9)


def _forward_in_time(times: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Predict each of the last periods from all before it. Rows of one time stay together."""
    starts = np.unique(np.quantile(times, TIME_CUTS, method="higher").clip(1))
    ends = [*starts[1:], np.inf]
    return [(times < a, (times >= a) & (times < b)) for a, b in zip(starts, ends, strict=True)]


def _by_group(groups: np.ndarray, count: int) -> np.ndarray:
    """Put each group, largest first, into the fold that has the fewest rows."""
    sizes = np.bincount(groups)
    fold, filled = np.zeros(len(sizes), int), np.zeros(count, int)
    for group in np.argsort(-sizes, kind="stable"):
        fold[group] = filled.argmin()
        filled[fold[group]] += sizes[group]
    return fold[groups]
