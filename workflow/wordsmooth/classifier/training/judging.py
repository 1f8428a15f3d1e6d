"""What the held-out predictions say: the accuracy to expect, and the labels that look wrong."""

import numpy as np

from wordsmooth.classifier.model.estimate import Estimate
from wordsmooth.classifier.suspects import Suspect, likely_mislabelled
from wordsmooth.classifier.training.repeats import Repeats
from wordsmooth.classifier.training.validation import Validation
from wordsmooth.stats.significance import share_interval

_FEWEST_AGREEING_ROWS = 3
_CLEAR_MAJORITY = 0.75
_ONE_SIDED_95 = 1.645


def estimate(
    validation: Validation, best: np.ndarray, repeats: Repeats, method: str
) -> Estimate | None:
    """Scores on new rows, of which the same share as in training will be recurring texts.

    `best` is each held-out row's predicted class. A recurring text gets its commonest label.
    """
    held, recurring = validation.held, np.flatnonzero(repeats.recurring)
    if not len(best) and not repeats.recurring.all():
        return None
    classes, rows = held.taught.shape[1], repeats.rows[recurring]
    share = rows.sum() / repeats.rows.sum()
    truth = np.concatenate([held.truth, repeats.truth[recurring]])
    predicted = np.concatenate([best, repeats.majority_label[recurring]])
    counts = np.concatenate([held.counts, rows])
    weights = np.concatenate(
        [held.counts * (1 - share) / max(held.counts.sum(), 1), rows / repeats.rows.sum()]
    )
    weights /= weights.sum()
    # As many independent rows as would give a mean this steady.
    evidence = 1 / np.sum(weights**2 / counts)

    right = predicted == truth
    actual, claimed = (np.bincount(codes, weights, classes) for codes in (truth, predicted))
    f_scores = (
        2 * np.bincount(truth, weights * right, classes) / np.maximum(actual + claimed, 1e-12)
    )
    scorable = np.zeros(classes, bool)
    scorable[held.truth[held.taught[np.arange(len(best)), held.truth]]] = True
    scorable[repeats.truth[recurring]] = True

    accuracy = min(float(weights @ right), 1.0)
    gains = right.astype(int) - (truth == actual.argmax())
    gain_error = np.sqrt(weights @ (gains - weights @ gains) ** 2 / evidence)
    low, high = share_interval(accuracy * evidence, evidence)
    return Estimate(
        method=method,
        texts=int(repeats.rows[validation.rows].sum() + rows.sum()),
        accuracy=accuracy,
        macro_f=float(f_scores[scorable].mean()) if scorable.any() else 0.0,
        f_scores=[float(f) if ok else None for f, ok in zip(f_scores, scorable, strict=True)],
        low=low,
        high=high,
        baseline=float(actual.max()),
        beats_baseline=bool(weights @ gains > _ONE_SIDED_95 * gain_error),
    )


def suspects(validation: Validation, probabilities: np.ndarray, repeats: Repeats) -> list[Suspect]:
    """The pairs of `repeats` that their own copies outvote, then those that the model doubts."""
    against = np.zeros(repeats.groups.max() + 1)
    np.maximum.at(against, repeats.groups, repeats.agreeing_rows)
    against = against[repeats.groups]
    majority = against / repeats.group_rows
    decided = (against >= _FEWEST_AGREEING_ROWS) & (majority >= _CLEAR_MAJORITY)
    outvoted = np.flatnonzero(decided & (repeats.truth != repeats.majority_label))
    found = [
        Suspect(int(row), int(repeats.majority_label[row]), float(majority[row]))
        for row in outvoted[np.argsort(-majority[outvoted], kind="stable")]
    ]
    # A row whose class its fold never saw is bound to look wrong.
    held = validation.held
    taught = held.taught[np.arange(len(held.truth)), held.truth]
    fair = np.flatnonzero(taught & ~decided[validation.rows])
    rates = np.bincount(held.truth, held.counts * held.importance, held.taught.shape[1])
    return found + [
        suspect._replace(row=int(validation.rows[fair[suspect.row]]))
        for suspect in likely_mislabelled(probabilities[fair], held.truth[fair], rates)
    ]
