"""What held-out predictions say: the accuracy to expect, and the labels that look wrong."""

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import row_columns
from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.copies import Copies
from wordsmooth.classifier.data.dataset import Dataset
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.tasks.task import HeldOut, Suspect
from wordsmooth.classifier.training.validation import Validation
from wordsmooth.classifier.trust.estimate import Estimate
from wordsmooth.classifier.trust.shares.shift import assumed_shares
from wordsmooth.stats.metrics import agreement
from wordsmooth.stats.significance import share_interval


def estimate(
    validation: Validation,
    prediction: Prediction,
    copies: Copies,
    dataset: Dataset,
) -> Estimate | None:
    """Scores on new rows, of which the same share as in training will be recurring texts.

    `prediction` is for the held-out rows. A recurring text gets the commonest answer of
    its other rows, since a new row would not have had a vote.
    """
    held, recurring = validation.held, np.flatnonzero(copies.recurring)
    if not len(held.counts) and not copies.recurring.all():
        return None
    rows, answers = copies.rows[recurring], dataset.answer_marks
    share = rows.sum() / copies.rows.sum()
    truth = copies.answers[np.concatenate([validation.rows, recurring])]
    found = prediction.candidates
    claimed = found.marks(held.truth.shape)
    claimed = sparse.vstack([claimed, answers[copies.answer_of_the_others[recurring]]], "csr")
    counts = np.concatenate([held.counts, rows])
    weights = np.concatenate(
        [held.counts * (1 - share) / max(held.counts.sum(), 1), rows / copies.rows.sum()]
    )
    weights /= weights.sum()
    # As many independent rows as would give a mean this steady.
    evidence = 1 / np.sum(weights**2 / counts)

    scores, common = agreement(answers[truth], claimed, weights), np.bincount(truth, weights)
    right, f_scores = scores.right, scores.f_scores
    fair = np.append(held.fair, np.ones(len(recurring)))
    scorable = (fair @ answers[truth] > 0) & (copies.rows @ copies.truth > 1)

    accuracy = min(float(weights @ right), 1.0)
    gains = right.astype(int) - (truth == common.argmax())
    gain_error = np.sqrt(weights @ (gains - weights @ gains) ** 2 / evidence)
    low, high = share_interval(accuracy * evidence, evidence)
    return Estimate(
        method=dataset.method,
        texts=int(copies.rows[validation.rows].sum() + rows.sum()),
        accuracy=accuracy,
        macro_f=float(f_scores[scorable].mean()) if scorable.any() else 0.0,
        f_scores=[float(f) if ok else None for f, ok in zip(f_scores, scorable, strict=True)],
        low=low,
        high=high,
        baseline=float(common.max()),
        beats_baseline=bool(weights @ gains > defaults.ONE_SIDED_95 * gain_error),
        micro_f=dataset.task.micro_f(scores),
        acceptance=float(found.acceptance.mean()) if len(found.texts) else None,
    )


def suspects(
    validation: Validation, probabilities: np.ndarray, copies: Copies, dataset: Dataset
) -> list[Suspect]:
    """The pairs of `copies` that their own copies outvote, then those that the model doubts."""
    answers, against = dataset.answer_marks, np.zeros(copies.groups.max() + 1)
    np.maximum.at(against, copies.groups, copies.agreeing_rows)
    against = against[copies.groups]
    majority = against / copies.group_rows
    decided = (against >= defaults.FEWEST_AGREEING_ROWS) & (majority >= defaults.CLEAR_MAJORITY)
    outvoted = np.flatnonzero(decided & (copies.answers != copies.majority_answer))
    found = [
        Suspect(int(row), row_columns(answers, copies.majority_answer[row]), float(majority[row]))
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
        for suspect in dataset.task.suspects(probabilities[fair], held.truth[fair], rates)
    ]


def assumed(prediction: Prediction, held: HeldOut, base_rates: np.ndarray) -> list[float]:
    """The shares that the model's probabilities take for granted, as a `Model` holds them."""
    task, fair = prediction.task, np.flatnonzero(held.fair)
    probabilities, truth = prediction.probabilities, held.truth
    if task.multilabel and task.parents:
        probabilities = np.hstack([probabilities, prediction.upper.probabilities])
        truth = sparse.hstack([truth, task.parent_marks(truth)], "csr")
        base_rates = np.append(base_rates, task.parent_probabilities(base_rates[None]))
    fair = fair[:: 1 + len(fair) * len(base_rates) // defaults.MOST_SCORES_FOR_SHARES]
    # One more row, of the base rates, stands in for the classes that no held-out row has.
    weights = np.append(held.counts[fair], 1)
    actual = (weights[:-1] @ truth[fair] + base_rates) / weights.sum()
    probabilities = np.vstack([probabilities[fair], base_rates], dtype=np.float32)
    return assumed_shares(task, probabilities, actual, weights).tolist()
