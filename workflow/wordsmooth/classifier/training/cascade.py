"""Add an encoder as a second opinion, on the texts that the other views are unsure of."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.encoder_scorer import EncoderScorer
from wordsmooth.classifier.model.model import Cascade
from wordsmooth.classifier.model.scorers import Scorer
from wordsmooth.classifier.tasks.task import HeldOut
from wordsmooth.classifier.training.embedding import Frozen, Tunable
from wordsmooth.classifier.training.ensemble import Ensemble
from wordsmooth.classifier.training.features import Learned
from wordsmooth.classifier.training.mixing import Mix
from wordsmooth.classifier.training.validation import Validation, held_out_scores, standardised
from wordsmooth.classifier.views.catalogue import VIEWS
from wordsmooth.stats.splits import Split

_ALWAYS = 2.0  # a gate above any confidence


@dataclass(frozen=True)
class Opinion:
    """The whole model's `probabilities` for every held-out row, and those of its fast views alone.

    With a `cascade`, only the rows at the places `judged` went through it.
    """

    cascade: Cascade | None
    judged: np.ndarray
    probabilities: np.ndarray
    by_words: np.ndarray


class _Validated(NamedTuple):
    """The encoder's views, with their scores for some held-out `rows`: (views, rows, classes).

    `priors` has each one's prior weight, by its name. `mixed` adds them up, as they are when
    fitted to every row.
    """

    priors: dict[str, float]
    rows: np.ndarray
    scores: np.ndarray
    mixed: Callable[[Mix], Scorer]


def second_opinion(learned: Learned, validation: Validation, jobs: int) -> Opinion:
    """Without an encoder, or with one that does harm, the fast views' opinion stands."""
    fast, encoded, alone = learned.ensemble, learned.encoded, validation.probabilities()
    unaided = Opinion(None, np.arange(len(alone)), alone, alone)
    if not encoded:
        return unaided
    task, sample = fast.features.task, encoded.rows
    local = [
        (np.flatnonzero(np.isin(sample, train)), np.flatnonzero(np.isin(sample, test)))
        for train, test in learned.splits
    ]
    if isinstance(encoded, Frozen):
        slow = _frozen(fast, encoded, local, jobs)
    else:
        slow = _tuned(fast, encoded, _merged(local))
    order = np.argsort(validation.rows)
    rows = order[validation.rows[order].searchsorted(sample[slow.rows])]
    first, by_words = validation.take(rows), validation.mixed_scores()[rows]
    scores = np.concatenate([task.anchored(by_words)[None], slow.scores])
    both = replace(
        first,
        names=["words", *slow.priors],
        mixer=replace(first.mixer, priors=np.array([1, *slow.priors.values()])),
        spreads=standardised(scores, task),
        held=replace(first.held, scores=scores),
        seconds=np.zeros(len(scores)),
    )

    certainty, before = task.certainty(alone[rows]), _errors(alone[rows], both.held)
    gains, counts = before - _errors(both.probabilities(), both.held), both.held.counts
    if len(rows) >= defaults.FEWEST_ROWS_TO_VALIDATE:
        if counts @ gains < 0:
            return unaided
        if counts @ gains < defaults.ONE_SIDED_95 * np.sqrt(counts @ gains**2):
            # An encoder that does not clearly help gets only the weight that it earns.
            both = replace(both, mixer=replace(both.mixer, priors=np.eye(len(scores))[0]))
    gate = _gate(certainty, gains / max(both.held.truth.nnz, 1))
    # Fitted to the doubtful rows alone, the mix is calibrated for the texts that it will get.
    doubtful = both.take(asked := np.flatnonzero(certainty < gate))
    probabilities = alone.copy()
    probabilities[rows[asked]], mix = doubtful.probabilities(), doubtful.mix
    scorer = slow.mixed(replace(mix, weights=mix.weights[1:]))
    assert isinstance(scorer, EncoderScorer)
    cascade = Cascade(scorer, gate, (mix.weights[0] * mix.scales).tolist(), mix.calibrator)
    return Opinion(cascade, rows, probabilities, alone)


def _frozen(fast: Ensemble, encoded: Frozen, splits: list[Split], jobs: int) -> _Validated:
    sample = encoded.rows
    features = replace(
        fast.features,
        encoded=encoded.space,
        weights=fast.features.weights[sample],
        label_counts=fast.features.label_counts[sample],
        unlabelled=sample[:0],
    )
    views = [kind(features) for kind in VIEWS if kind.slow and kind.applies(features)]
    slow = Ensemble(features, views, fast.truth[sample], (), fast.silence.take(sample))
    priors = {view.name: view.prior_weight for view in views}
    scores, _ = held_out_scores(slow, splits, jobs)
    return _Validated(priors, _held_out(splits), scores, lambda mix: slow.mixed(mix, jobs)[0])


def _tuned(fast: Ensemble, tunable: Tunable, splits: list[Split]) -> _Validated:
    task, sample = fast.features.task, tunable.rows
    truth, weights = fast.truth[sample], fast.features.weights[sample]
    said = fast.silence.take(sample).said
    scores, scorer = tunable.tuner.tune(
        tunable.texts, truth, weights, task.multilabel, splits, said
    )

    def mixed(mix: Mix) -> Scorer:
        assert scorer.linear is not None
        head = np.vstack([scorer.linear, scorer.weights]) * mix.weights * mix.scales
        head[-1] += mix.biases
        linear, biases = np.split(task.anchored(head).astype(np.float32), [-1])
        return replace(scorer, linear=linear, weights=biases)

    # It mostly earns far more than the words, so it is drawn to no proportion of theirs.
    return _Validated({"tuned": 0}, _held_out(splits), task.anchored(scores)[None], mixed)


def _held_out(splits: list[Split]) -> np.ndarray:
    return np.concatenate([np.zeros(0, int), *(test for _, test in splits)])


# Each fold takes a tuning of its own.
TUNED_FOLDS = 3


def _merged(splits: list[Split]) -> list[Split]:
    """A few splits that each hold out the rows of several; only the last, if those are enough.

    A small class's rows are dealt to neighbouring folds, so those are not merged.
    """
    merged: list[Split] = []
    for first in reversed(range(min(TUNED_FOLDS, len(splits)))):
        if len(_held_out(merged)) < defaults.SAMPLE_ROWS:
            some = splits[first::TUNED_FOLDS]
            merged.insert(0, (reduce(np.intersect1d, (rows for rows, _ in some)), _held_out(some)))
    return merged


def _errors(probabilities: np.ndarray, held: HeldOut) -> np.ndarray:
    """Each row's Brier score. It tracks its wrong labels, and is far steadier than their count."""
    return (np.square(probabilities - held.truth.toarray()) * held.taught).sum(axis=1)


# The accuracy that may be lost by not encoding the surest texts.
ACCEPTED_LOSS = 0.001
# This share is encoded in any case, since random folds understate what that adds on new topics.
LEAST_SHARE_ENCODED = 0.2


def _gate(certainty: np.ndarray, gains: np.ndarray) -> float:
    """The lowest certainty above which the encoder would add almost nothing."""
    if len(gains) < defaults.SAMPLE_ROWS:  # too few to measure so small a loss
        return _ALWAYS
    order = np.argsort(-certainty, kind="stable")
    # The surest texts go unencoded for as long as what that loses is acceptable.
    lost = np.maximum.accumulate(np.cumsum(gains[order]))
    encoded = int(LEAST_SHARE_ENCODED * len(gains))
    skipped = min(int(np.sum(lost <= ACCEPTED_LOSS)), len(gains) - encoded)
    return float(certainty[order[skipped]])
