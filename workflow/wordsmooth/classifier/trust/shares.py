"""Each label's share of a pile, which counting the predictions gets wrong."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.checked import CheckedSample
from wordsmooth.classifier.data.pile import Pile
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.classifier.trust.shift import likeliest_shares, shifted
from wordsmooth.runtime.errors import InputError
from wordsmooth.stats.shares import Interval, adjusted_shares, powered_shares, trust
from wordsmooth.text.copies import is_no_answer
from wordsmooth.text.phrases import counted, some

GROUP = "group"


@dataclass(frozen=True)
class Shares:
    """`table` has a row per group and class, then per parent. `findings` say what it rests on."""

    table: pd.DataFrame
    findings: list[str]


def estimate_shares(model: Model, pile: Pile, checked: CheckedSample | None) -> Shares:
    """`checked` is the sample whose copies the pile has counted."""
    predictions = {
        name: model.predict(group.texts, for_precision=False) for name, group in pile.groups.items()
    }
    size, read = sum(g.size for g in pile.groups.values()), sum(map(len, predictions.values()))
    findings = [f"These are shares of {counted(size, 'text')}."]
    if pile.empty:
        findings.append(f"Left out {counted(pile.empty, 'row')} with no text.")
    if pile.unanswered:
        findings.append(
            f"Left out {counted(pile.unanswered, 'row')} with no answer, such as - or -99."
        )
    if read < size:
        findings.append(f"The model read a random {read:,} of them, which the intervals allow for.")
    if checked:
        intervals = _with_checked(model, pile, predictions, checked, findings)
    else:
        intervals = _by_the_model(model, pile, predictions)
        findings.append(
            "They are corrected for the model's bias and for changed shares. That, and the "
            "intervals, assume that each label's texts are like its training texts, and that no "
            "theme is new. For intervals that hold in any case, fill in a sheet from wordsmooth "
            "review, and pass it as --checked."
        )
    task = checked.task if checked else model.task
    tables = [_table(name, task, model.task, found) for name, found in intervals.items()]
    return Shares(pd.concat(tables, ignore_index=True), findings)


def _columns(prediction: Prediction, task: Task) -> np.ndarray:
    """The probabilities of the classes of `task`, then of its parents. A new one has none."""

    def widened(level: Prediction, classes: list[Any]) -> np.ndarray:
        return np.pad(level.probabilities, ((0, 0), (0, len(classes) - len(level.task.classes))))

    columns = [widened(prediction, task.classes)]
    if task.parents:
        columns.append(widened(prediction.upper, task.upper.classes))
    return np.hstack(columns)


def _with_checked(
    model: Model,
    pile: Pile,
    predictions: dict[str, Prediction],
    checked: CheckedSample,
    findings: list[str],
) -> dict[str, Interval]:
    copies = {name: np.zeros(len(checked.texts)) for name in pile.groups}
    for name, group in pile.groups.items():
        copies[name][list(group.checked)] = list(group.checked.values())
    in_pile, size = np.sum(list(copies.values()), axis=0), sum(g.size for g in pile.groups.values())
    _check_pile(checked, in_pile > 0, size + pile.unanswered, findings)
    checked, in_pile = checked.take(found := np.flatnonzero(in_pile)), in_pile[found]
    chances, filled = checked.chances(in_pile, size), ~checked.skipped
    task = checked.task
    truth = np.hstack([m.toarray() for m in (checked.marks, checked.parent_marks) if m is not None])
    predicted = _columns(model.predict(checked.texts, for_precision=False), task)
    weight = trust(*(some[filled, : len(model.classes)] for some in (truth, predicted)))
    findings.append(
        f"They rest on {counted(int(filled.sum()), 'checked row')}. If those are a random sample "
        "of the pile, the intervals hold whatever the model's faults."
    )
    if not filled.all():
        truth[~filled] = predicted[~filled]
        findings.append(
            f"{counted(int(np.sum(~filled)), 'row')} left blank could have any label, which widens "
            "the intervals. Fill them in to narrow those."
        )
    if _was_taught(model, pile, checked):
        weight = 0
        findings.append(
            "The model was trained on checked rows, so it cannot narrow the intervals. A model "
            "that has not seen them can."
        )
    intervals, unchecked = {}, []
    for name, prediction in predictions.items():
        own, columns = copies[name][found], _columns(prediction, task)
        if (rows := own > 0).any():
            share, low, high = powered_shares(
                truth[rows],
                weight * predicted[rows],
                weight * columns,
                pile.groups[name].size,
                own[rows],
                chances[rows],
            )
            blank = own / chances * ~filled / np.sum(own / chances)
            low, high = (low - blank @ truth).clip(0), (high + blank @ (1 - truth)).clip(max=1)
            intervals[name] = Interval(share, low, high)
        else:
            unchecked.append(name)
            share = columns.mean(axis=0, dtype=float)
            intervals[name] = Interval(share, np.zeros(len(share)), np.ones(len(share)))
    if unchecked:
        findings.append(f"No checked row is in {some(unchecked)}, so any share is possible there.")
    return intervals


def _check_pile(checked: CheckedSample, found: np.ndarray, rows: int, findings: list[str]) -> None:
    """Refuse a sample that was not drawn from this pile, of so many `rows`."""
    found = found[[not is_no_answer(text) for text in checked.texts]]
    if not found.any() or found.mean() < defaults.LEAST_SHARE_IN_PILE:
        raise InputError(
            f"{np.sum(~found):,} of the {len(found):,} checked texts are not in this pile, so they "
            "seem to be from another pile. Draw rows from this one with wordsmooth review."
        )
    if checked.pile_rows and rows > checked.pile_rows * defaults.MOST_GROWTH:
        raise InputError(
            "The checked rows were drawn from another pile, of "
            f"{checked.pile_rows:,} rows, and this "
            f"one has {rows:,}. Draw rows from this one with wordsmooth review."
        )
    if not found.all():
        findings.append(
            f"Left out {counted(int(np.sum(~found)), 'checked row')} that the pile lacks."
        )


def _was_taught(model: Model, pile: Pile, checked: CheckedSample) -> bool:
    """Whether clearly more of the checked texts were in training than of the pile's."""
    if not (seen := model.has_seen(checked.texts).sum()):
        return False
    groups = pile.groups.values()
    rate = np.average(
        [model.has_seen(g.texts).mean() for g in groups], weights=[g.size for g in groups]
    )
    expected = rate * len(checked.texts)
    return seen > expected + 3 * np.sqrt(expected * (1 - rate)) + 1


def _by_the_model(
    model: Model, pile: Pile, predictions: dict[str, Prediction]
) -> dict[str, Interval]:
    """Stock answers keep their probabilities, and a text with nothing known follows the others."""
    task, assumed = model.task, np.array(model.assumed)
    rates = np.divide([model.sizes], model.rows)
    rates = np.append(rates, task.parent_probabilities(rates)) if task.parents else rates[0]
    pull = defaults.SHARE_PULL * (2 if task.multilabel else len(assumed))
    columns = {name: _columns(found, task) for name, found in predictions.items()}
    free = {name: found.known & ~found.duplicate for name, found in predictions.items()}
    everything = np.vstack([columns[name][rows, : len(assumed)] for name, rows in free.items()])
    overall = likeliest_shares(task, everything, assumed, rates[: len(assumed)], pull)
    held_out, intervals = model.estimate.texts if model.estimate else 0, {}
    for name, prediction in predictions.items():
        posteriors, rows, shares = columns[name][:, : len(assumed)], free[name], overall
        unadjusted = columns[name].mean(axis=0, dtype=float)
        if len(predictions) > 1:
            shares = likeliest_shares(task, posteriors[rows], assumed, overall, pull)
        posteriors[rows] = shifted(task, posteriors[rows], assumed, shares)
        posteriors[~prediction.known] = shares
        if task.parents and not task.multilabel:
            posteriors = np.hstack([posteriors, task.parent_probabilities(posteriors)])
        intervals[name] = adjusted_shares(
            posteriors, unadjusted, pile.groups[name].size, rates * held_out, held_out
        )
    return intervals


def _table(group: str, task: Task, own: Task, interval: Interval) -> pd.DataFrame:
    """`task` begins with the model's `own`, whose labels need not be strings."""
    count, share = len(task.classes), interval.share.copy()
    if not task.multilabel:
        share[:count] /= share[:count].sum()
    table = pd.DataFrame({"label": own.classes + task.classes[len(own.classes) :]}, dtype=object)
    if task.parents:
        parents = own.upper.classes + task.upper.classes[len(own.upper.classes) :]
        table = table.assign(level="label", parent=[parents[code] for code in task.parent_codes])
        table = pd.concat([table, pd.DataFrame({"label": parents, "level": "parent"})])
        # A parent has at least its largest label's texts, and at most those of all.
        most, least = np.bincount(task.parent_codes, share[:count]), np.zeros(len(parents))
        np.maximum.at(least, task.parent_codes, share[:count])
        share[count:] = share[count:].clip(least, most) if task.multilabel else most
    ends = {"low": np.minimum(interval.low, share), "high": np.maximum(interval.high, share)}
    table = table.assign(**{GROUP: group}, share=share, **ends)
    first = [GROUP, "label", "share", "low", "high"]
    return table[first + [name for name in table if name not in first]]
