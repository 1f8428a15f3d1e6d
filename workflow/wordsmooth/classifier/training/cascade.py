"""Add an encoder as a second opinion, on the texts that the other views are unsure of."""

from dataclasses import dataclass, replace

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.encoder_scorer import EncoderScorer
from wordsmooth.classifier.model.model import Cascade
from wordsmooth.classifier.tasks.task import HeldOut
from wordsmooth.classifier.training.ensemble import Ensemble
from wordsmooth.classifier.training.features import Learned
from wordsmooth.classifier.training.validation import Validation, held_out_scores, standardised
from wordsmooth.classifier.views.catalogue import VIEWS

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


def second_opinion(learned: Learned, validation: Validation, jobs: int) -> Opinion:
    """Without an encoder, the fast views' opinion stands."""
    fast, encoded, alone = learned.ensemble, learned.encoded, validation.probabilities()
    if not encoded:
        return Opinion(None, np.arange(len(alone)), alone, alone)
    task, sample = fast.features.task, encoded.rows
    features = replace(
        fast.features,
        encoded=encoded.space,
        weights=fast.features.weights[sample],
        label_counts=fast.features.label_counts[sample],
        unlabelled=sample[:0],
    )
    slow = Ensemble(
        features,
        [kind(features) for kind in VIEWS if kind.slow and kind.applies(features)],
        fast.truth[sample],
    )
    local = [
        (np.flatnonzero(np.isin(sample, train)), np.flatnonzero(np.isin(sample, test)))
        for train, test in learned.splits
    ]
    rows = np.flatnonzero(np.isin(validation.rows, sample))
    first, by_words = validation.take(rows), validation.mixed_scores()[rows]
    by_encoder, seconds = held_out_scores(slow, local, jobs)
    scores = np.concatenate([task.anchored(by_words)[None], by_encoder])
    both = replace(
        first,
        names=["words", *(view.name for view in slow.views)],
        mixer=replace(first.mixer, priors=np.ones(len(scores))),
        spreads=standardised(scores, task),
        held=replace(first.held, scores=scores),
        seconds=np.append(0, seconds),
    )

    certainty, helped = task.certainty(alone[rows]), both.probabilities()
    gains = _errors(alone[rows], both.held) - _errors(helped, both.held)
    gate = _gate(certainty, gains / max(both.held.truth.nnz, 1))
    # Fitted to the doubtful rows alone, the mix is calibrated for the texts that it will get.
    doubtful = both.take(asked := np.flatnonzero(certainty < gate))
    probabilities = alone.copy()
    probabilities[rows[asked]], mix = doubtful.probabilities(), doubtful.mix
    (scorer,) = slow.mixed(replace(mix, weights=mix.weights[1:]), jobs)
    assert isinstance(scorer, EncoderScorer)
    cascade = Cascade(scorer, gate, (mix.weights[0] * mix.scales).tolist(), mix.calibrator)
    return Opinion(cascade, rows, probabilities, alone)


def _errors(probabilities: np.ndarray, held: HeldOut) -> np.ndarray:
    """Each row's Brier score. It tracks its wrong labels, and is far steadier than their count."""
    return np.square(probabilities - held.truth.toarray()).sum(axis=1)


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
