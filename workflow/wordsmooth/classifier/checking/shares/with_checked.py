"""Shares that rest on checked rows, and so hold whatever the model's faults."""

from dataclasses import dataclass

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.checking.sample import CheckedSample
from wordsmooth.classifier.checking.shares.pile import Pile, Subpile, probability_columns
from wordsmooth.classifier.model.model import Model
from wordsmooth.runtime.errors import InputError
from wordsmooth.stats.shares import Interval, Noise, mean_error, sampling_noise, trust, wilson
from wordsmooth.text.copies import is_no_answer
from wordsmooth.text.phrases import counted


@dataclass(frozen=True)
class Measured:
    """The shares of one subpile, in a column for each class and then for each parent.

    `own` is for its own rows, and `wider` for a population that they are a sample of. Groups are
    compared by their `signal`, which is the share before it is held between 0 and 1, and has these
    `noises`. What cannot be told is NaN. It rests on so many `checked` texts.
    """

    own: Interval
    wider: Interval
    signal: np.ndarray
    noises: tuple[Noise, ...]
    checked: int = 0


def with_checked(
    model: Model, pile: Pile, checked: CheckedSample, findings: list[str]
) -> list[Measured]:
    """For each group, and then for the whole. `checked` is the sample that the pile has counted."""
    copies = pile.whole.checked[0]
    _check_pile(checked, copies > 0, pile, findings)
    checked = checked.take(found := np.flatnonzero(copies))
    prediction, truth = model.predict(checked.texts), checked.task.with_parents(checked.marks)
    predicted, filled = probability_columns(prediction, checked.task), ~checked.skipped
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
    if _was_taught(prediction.seen, pile):
        weight[:] = 0
        findings.append(
            "The model was trained on checked rows, so it cannot narrow the intervals. A model "
            "that has not seen them can."
        )
    errors = truth - weight * predicted

    def measured(part: Subpile, stand_for: np.ndarray) -> Measured:
        rows, known, squares = part.checked[:, found]
        mean, used = part.by_weights.probability, known > 0
        if not used.any():
            anything = Interval(mean, mean, 1 - mean)
            return Measured(anything, anything, mean, (Noise(np.nan * mean, np.nan * mean),) * 2)
        noise = max(part.text_squares - known @ known, 0)
        error, of_checking = mean_error(errors[used], weight, stand_for[used], noise)
        share = weight * mean + known @ errors + error.share
        blank = (known + stand_for) * ~filled
        # An estimate outside 0 to 1 is known to be off, so the far end moves with it.
        below, above = error.below + blank @ truth, error.above + blank @ (1 - truth)
        own = Interval(share.clip(0, 1), below, above)
        by_squares = own.share + (squares / part.squares - known) @ errors
        by_squares += weight * (part.by_squares.probability - mean)
        of_sampling = sampling_noise(own.share, by_squares, part.squares, part.rows)
        wider = own.widened(*wilson(own.share, of_sampling.factor))
        noises = of_checking._replace(variance=of_checking.variance + blank.sum()), of_sampling
        return Measured(own, wider, share, noises, int(np.count_nonzero(rows * filled)))

    chances = checked.inclusion_probabilities(copies[found], pile.whole.rows)
    parts = list(pile.groups.values())
    standing = [_stand_for(part.checked[1, found], chances) for part in parts]
    # Where each group has checked rows, the total is their sum, however the rows were spread.
    if all(part.checked[1].any() for part in parts):
        in_all = np.average(standing, axis=0, weights=[part.weight for part in parts])
    else:
        in_all = _stand_for(pile.whole.checked[1, found], chances)
    return [*map(measured, parts, standing), measured(pile.whole, in_all)]


def _stand_for(known: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """How much of a subpile's unchecked weight each checked text stands for."""
    parts = known * (1 / chances - 1 + 1e-9)
    return parts * max(1 - known.sum(), 0) / max(parts.sum(), 1e-300)


# A pile that has less of the checked texts than this is not the one that they were drawn from.
LEAST_SHARE_IN_PILE = 0.9


def _check_pile(checked: CheckedSample, found: np.ndarray, pile: Pile, findings: list[str]) -> None:
    """Refuse a sample that was not drawn from this pile."""
    found = found[[not is_no_answer(text) for text in checked.texts]]
    rows, least = pile.whole.rows + pile.unanswered, LEAST_SHARE_IN_PILE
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


def _was_taught(seen: np.ndarray, pile: Pile) -> bool:
    """Whether clearly more of the checked texts were in training than of the pile's."""
    rate = float(pile.whole.by_weights.seen[0].clip(0, 1))
    expected = rate * len(seen)
    return seen.sum() > expected + 3 * np.sqrt(expected * (1 - rate)) + 1


def advice_on_more_rows(parts: list[Subpile], measured: list[Measured], sample: bool) -> str:
    """How many more rows to check, for intervals half as wide in each of these subpiles."""
    more = 0.0
    for part, found in zip(parts, measured, strict=True):
        own, shown = (
            np.mean((some.high - some.low) ** 2)
            for some in (found.own, found.wider if sample else found.own)
        )
        if not found.checked:
            more += min(defaults.ROWS_TO_REVIEW_IN_A_GROUP, part.texts)
        elif (left := 1 - 0.75 * shown / max(own, 1e-18)) > 0:
            texts = max(part.texts, found.checked)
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
