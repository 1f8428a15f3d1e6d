"""Shares that rest on checked rows, and so hold whatever the model's faults."""

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.checked import CheckedSample
from wordsmooth.classifier.data.pile import Part, Pile
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.trust.shares.measured import (
    Measured,
    columns_of,
    for_a_population,
    of_the_pile,
    weighted_sum,
)
from wordsmooth.runtime.errors import InputError
from wordsmooth.stats.shares import Interval, Noise, mean_error, trust
from wordsmooth.text.copies import is_no_answer
from wordsmooth.text.phrases import counted


def with_checked(
    model: Model, pile: Pile, prediction: Prediction, checked: CheckedSample, findings: list[str]
) -> list[Measured]:
    """For each group, and then for the whole. `checked` is the sample that the pile has counted."""
    copies = pile.whole.checked[0]
    _check_pile(checked, copies > 0, pile, findings)
    found = np.flatnonzero(copies)
    checked, columns = checked.take(found), columns_of(prediction, checked.task)
    truth = np.hstack([m.toarray() for m in (checked.marks, checked.parent_marks) if m is not None])
    predicted = columns_of(model.predict(checked.texts, for_precision=False), checked.task)
    filled = ~checked.skipped
    weight = trust(truth[filled], predicted[filled])
    findings.append(
        f"They rest on {counted(int(filled.sum()), 'checked row')}. If those were drawn at random "
        "from the pile, the intervals hold whatever the model's faults."
    )
    if not filled.all():
        truth = np.where(filled[:, None], truth, predicted)
        findings.append(
            f"{counted(int(np.sum(~filled)), 'row')} left blank could have any label, which widens "
            "the intervals. Fill them in to narrow those."
        )
    if _was_taught(model, pile, prediction, checked):
        weight[:] = 0
        findings.append(
            "The model was trained on checked rows, so it cannot narrow the intervals. A model "
            "that has not seen them can."
        )
    errors, chances = truth - weight * predicted, checked.chances(copies[found], pile.whole.rows)

    def measured(part: Part, stand_for: np.ndarray) -> Measured:
        _, known, squares = part.checked[:, found]
        own = columns[part.texts]
        model_mean, used = of_the_pile(part, own), known > 0
        if not used.any():
            anything = Interval(model_mean.share, model_mean.share, 1 - model_mean.share)
            untold = Noise(np.nan * weight, np.nan * weight)
            return Measured(anything, anything, anything.share, (untold, untold))
        noise = max(part.weights @ part.weights - part.unread - known @ known, 0)
        error, of_checking = mean_error(errors[used], weight, stand_for[used], noise)
        error = error.widened(weight * model_mean.below, weight * model_mean.above)
        share = weight * model_mean.share + known @ errors + error.share
        blank = (known + stand_for) * ~filled
        # An estimate outside 0 to 1 is known to be off, so the far end moves with it.
        result = Interval(
            share.clip(0, 1), error.below + blank @ truth, error.above + blank @ (1 - truth)
        )
        total = part.squares.sum()
        by_squares = result.share + (squares / total - known) @ errors
        by_squares += weight * (weighted_sum(part.squares / total, own) - model_mean.share)
        wider, of_sampling = for_a_population(result, part, by_squares)
        noises = (
            of_checking._replace(variance=of_checking.variance + blank.sum()),
            of_sampling._replace(factor=of_sampling.factor + part.unread),
        )
        return Measured(
            result, wider, share, noises, int(np.sum(part.checked[0, found] * filled > 0))
        )

    parts = list(pile.groups.values())
    standing = [_stand_for(part.checked[1, found], chances) for part in parts]
    groups = list(map(measured, parts, standing))
    # Where each group can stand for itself, the total is their sum, however the rows were spread.
    if all(
        np.count_nonzero(part.checked[1])
        >= min(defaults.FEWEST_CHECKED_IN_A_GROUP, len(part.texts))
        for part in parts
    ):
        in_all = np.average(standing, axis=0, weights=[part.weight for part in parts])
    else:
        in_all = _stand_for(pile.whole.checked[1, found], chances)
    return [*groups, measured(pile.whole, in_all)]


def _stand_for(known: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """How much of a part's unchecked weight each checked text stands for."""
    parts = known * (1 / chances - 1 + 1e-9)
    return parts * max(1 - known.sum(), 0) / max(parts.sum(), 1e-300)


def _check_pile(checked: CheckedSample, found: np.ndarray, pile: Pile, findings: list[str]) -> None:
    """Refuse a sample that was not drawn from this pile."""
    found = found[[not is_no_answer(text) for text in checked.texts]]
    rows, least = pile.whole.rows + pile.unanswered, defaults.LEAST_SHARE_IN_PILE
    if not found.any() or (found.mean() < least and not pile.weightless):
        raise InputError(
            f"{np.sum(~found):,} of the {len(found):,} checked texts are not in this pile, so they "
            "seem to be from another pile. Draw rows from this one with wordsmooth review."
        )
    if checked.pile_rows and rows > checked.pile_rows * defaults.MOST_GROWTH:
        raise InputError(
            f"The checked rows were drawn from another pile, of {checked.pile_rows:,} rows, and "
            f"this one has {rows:,}. Draw rows from this one with wordsmooth review."
        )
    if not found.all():
        findings.append(
            f"Left out {counted(int(np.sum(~found)), 'checked row')} that the pile lacks."
        )


def _was_taught(model: Model, pile: Pile, prediction: Prediction, checked: CheckedSample) -> bool:
    """Whether clearly more of the checked texts were in training than of the pile's."""
    rate = float(np.clip(pile.whole.weights @ prediction.seen, 0, 1))
    expected = rate * len(checked.texts)
    return model.has_seen(checked.texts).sum() > expected + 3 * np.sqrt(expected * (1 - rate)) + 1


def advice_on_more_rows(parts: list[Part], measured: list[Measured], sample: bool) -> str:
    """How many more rows to check, for intervals half as wide in each of these parts."""
    more = 0.0
    for part, found in zip(parts, measured, strict=True):
        own, shown = (
            np.mean((some.high - some.low) ** 2)
            for some in (found.own, found.wider if sample else found.own)
        )
        if not found.checked:
            more += min(defaults.ROWS_TO_REVIEW_IN_A_GROUP, len(part.texts))
        elif (left := 1 - 0.75 * shown / max(own, 1e-18)) > 0:
            texts = max(part.rows if part.unread else len(part.texts), found.checked)
            more += 1 / (left / found.checked + (1 - left) / texts) - found.checked
        elif sample:
            return (
                "Checking more rows cannot make the margins half as wide: much of them is the "
                "error of sampling, which only more answers reduce."
            )
    if more < 1:
        return ""
    by = " and the same --by" * (len(parts) > 1)
    return (
        f"For margins half as wide, check about {float(f'{more:.2g}'):,.0f} more rows, drawn by "
        f"wordsmooth review with --after{by}."
    )
