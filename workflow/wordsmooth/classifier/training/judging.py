"""What the held-out predictions say: the accuracy to expect, and the labels that look wrong."""

import numpy as np
from scipy import sparse

from wordsmooth.classifier.model.estimate import Estimate
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.model.shift import assumed_shares
from wordsmooth.classifier.suspects import Suspect, likely_mislabelled
from wordsmooth.classifier.training.examples import Examples
from wordsmooth.classifier.training.held_out import HeldOut
from wordsmooth.classifier.training.repeats import Repeats
from wordsmooth.classifier.training.validation import Validation
from wordsmooth.matrices import row_columns
from wordsmooth.stats.metrics import agreement
from wordsmooth.stats.significance import share_interval

_FEWEST_AGREEING_ROWS = 3
_CLEAR_MAJORITY = 0.75
_ONE_SIDED_95 = 1.645
_MOST_SCORES_FOR_SHARES = 4_000_000


def estimate(
    validation: Validation,
    claimed: sparse.csr_array,
    repeats: Repeats,
    examples: Examples,
) -> Estimate | None:
    """Scores on new rows, of which the same share as in training will be recurring texts.

    `claimed` marks each held-out row's classes. A recurring text gets its commonest answer.
    """
    held, recurring = validation.held, np.flatnonzero(repeats.recurring)
    if not len(held.counts) and not repeats.recurring.all():
        return None
    rows, answers = repeats.rows[recurring], examples.answers
    share = rows.sum() / repeats.rows.sum()
    truth = repeats.truth[np.concatenate([validation.rows, recurring])]
    claimed = sparse.vstack([claimed, answers[repeats.majority_label[recurring]]], "csr")
    counts = np.concatenate([held.counts, rows])
    weights = np.concatenate(
        [held.counts * (1 - share) / max(held.counts.sum(), 1), rows / repeats.rows.sum()]
    )
    weights /= weights.sum()
    # As many independent rows as would give a mean this steady.
    evidence = 1 / np.sum(weights**2 / counts)

    scores, common = agreement(answers[truth], claimed, weights), np.bincount(truth, weights)
    right, f_scores = scores.right, scores.f_scores
    fair = np.append(held.fair, np.ones(len(recurring)))
    scorable = fair @ answers[truth] > 0

    accuracy = min(float(weights @ right), 1.0)
    gains = right.astype(int) - (truth == common.argmax())
    gain_error = np.sqrt(weights @ (gains - weights @ gains) ** 2 / evidence)
    low, high = share_interval(accuracy * evidence, evidence)
    return Estimate(
        method=examples.method,
        texts=int(repeats.rows[validation.rows].sum() + rows.sum()),
        accuracy=accuracy,
        macro_f=float(f_scores[scorable].mean()) if scorable.any() else 0.0,
        f_scores=[float(f) if ok else None for f, ok in zip(f_scores, scorable, strict=True)],
        low=low,
        high=high,
        baseline=float(common.max()),
        beats_baseline=bool(weights @ gains > _ONE_SIDED_95 * gain_error),
        micro_f=scores.micro_f if held.several else None,
    )


def suspects(
    validation: Validation, probabilities: np.ndarray, repeats: Repeats, answers: sparse.csr_array
) -> list[Suspect]:
    """The pairs of `repeats` that their own copies outvote, then those that the model doubts."""
    against = np.zeros(repeats.groups.max() + 1)
    np.maximum.at(against, repeats.groups, repeats.agreeing_rows)
    against = against[repeats.groups]
    majority = against / repeats.group_rows
    decided = (against >= _FEWEST_AGREEING_ROWS) & (majority >= _CLEAR_MAJORITY)
    outvoted = np.flatnonzero(decided & (repeats.truth != repeats.majority_label))
    found = [
        Suspect(int(row), row_columns(answers, repeats.majority_label[row]), float(majority[row]))
        for row in outvoted[np.argsort(-majority[outvoted], kind="stable")]
    ]
    # A row whose class its fold never saw is bound to look wrong.
    held = validation.held
    fair, weights = (
        np.flatnonzero(held.fair & ~decided[validation.rows]),
        held.counts * held.importance,
    )
    rates = weights @ held.truth / max(weights.sum(), 1e-9)
    return found + [
        suspect._replace(row=int(validation.rows[fair[suspect.row]]))
        for suspect in likely_mislabelled(
            probabilities[fair], held.truth[fair], rates, held.several
        )
    ]


def assumed(prediction: Prediction, held: HeldOut, base_rates: np.ndarray) -> list[float]:
    """The shares that the model's probabilities take for granted, as a `Model` holds them."""
    targets, fair = prediction.targets, np.flatnonzero(held.fair)
    probabilities, truth = prediction.probabilities, held.truth
    if targets.several and targets.parents:
        probabilities = np.hstack([probabilities, prediction.upper.probabilities])
        truth = sparse.hstack([truth, targets.parent_marks(truth)], "csr")
        base_rates = np.append(base_rates, targets.parent_probabilities(base_rates[None]))
    fair = fair[:: 1 + len(fair) * len(base_rates) // _MOST_SCORES_FOR_SHARES]
    # One more row, of the base rates, stands in for the classes that no held-out row has.
    weights = np.append(held.counts[fair], 1)
    actual = (weights[:-1] @ truth[fair] + base_rates) / weights.sum()
    probabilities = np.vstack([probabilities[fair], base_rates], dtype=np.float32)
    return assumed_shares(probabilities, actual, weights, targets.several).tolist()
