"""Add an encoder as a second opinion, on the texts that the word views are unsure of."""

from dataclasses import dataclass, replace

import numpy as np

from wordsmooth.classifier.model.head import Cascade, EncoderHead
from wordsmooth.classifier.training.encoding import Encoded
from wordsmooth.classifier.training.ensemble import Ensemble
from wordsmooth.classifier.training.held_out import HeldOut
from wordsmooth.classifier.training.validation import Validation, held_out_scores, standardised
from wordsmooth.classifier.views.catalogue import VIEWS
from wordsmooth.stats.splits import Split

_ACCEPTED_LOSS = 0.001  # of accuracy, by not encoding every text
_FEWEST_ROWS_TO_GATE = 2000
# Random folds understate what an encoder adds on new topics, so the least sure texts always get it.
_LEAST_SHARE_ENCODED, _FEWEST_ROWS_ENCODED = 0.2, 500
_ALWAYS = 2.0  # a gate above any confidence


@dataclass(frozen=True)
class SecondOpinion:
    """`probabilities` are the whole model's, for the held-out rows at the places `rows`."""

    head: EncoderHead
    rows: np.ndarray
    probabilities: np.ndarray


def second_opinion(
    fast: Ensemble,
    validation: Validation,
    probabilities: np.ndarray,
    splits: list[Split],
    encoded: Encoded,
    jobs: int,
) -> SecondOpinion:
    """`validation` and `probabilities` are those of `fast`."""
    seed, targets, sample = fast.material.seed, fast.material.targets, encoded.rows
    material = replace(
        fast.material,
        encoded=encoded.space,
        weights=fast.material.weights[sample],
        label_counts=fast.material.label_counts[sample],
        unlabelled=sample[:0],
    )
    slow = Ensemble(material, [kind(material) for kind in VIEWS if kind.slow], fast.truth[sample])
    local = [
        (np.flatnonzero(np.isin(sample, train)), np.flatnonzero(np.isin(sample, test)))
        for train, test in splits
    ]
    rows = np.flatnonzero(np.isin(validation.rows, sample))
    first, mix = validation.take(rows), validation.mix(seed)
    by_words = replace(mix, weights=mix.weights * first.spreads).scores(first.held)
    by_encoder, seconds = held_out_scores(slow, local, jobs)
    scores = np.concatenate([targets.anchored(by_words)[None], by_encoder])
    both = replace(
        first,
        names=["words", *(view.name for view in slow.views)],
        shares=np.ones(len(scores)),
        spreads=standardised(scores, targets.several),
        held=replace(first.held, scores=scores),
        seconds=np.append(0, seconds),
    )

    probabilities = probabilities[rows]
    certainty, helped = targets.certainty(probabilities), both.probabilities(seed)
    gains = _errors(probabilities, both.held) - _errors(helped, both.held)
    gate = _gate(certainty, gains / max(both.held.truth.nnz, 1))
    # Fitted to the doubtful rows alone, the mix is calibrated for the texts that it will get.
    doubtful = both.take(asked := np.flatnonzero(certainty < gate))
    probabilities[asked], mix = doubtful.probabilities(seed), doubtful.mix(seed)
    fitted = slow.mixed(replace(mix, weights=mix.weights[1:]), jobs)
    cascade = Cascade(gate, (mix.weights[0] * mix.scales).tolist(), mix.correction)
    return SecondOpinion(EncoderHead(encoded.source, cascade, **fitted), rows, probabilities)


def _errors(probabilities: np.ndarray, held: HeldOut) -> np.ndarray:
    """Each row's Brier score. It tracks its wrong labels, and is far steadier than their count."""
    return np.square(probabilities - held.truth.toarray()).sum(axis=1)


def _gate(certainty: np.ndarray, gains: np.ndarray) -> float:
    """The lowest certainty above which the encoder would add almost nothing."""
    if len(gains) < _FEWEST_ROWS_TO_GATE:
        return _ALWAYS
    order = np.argsort(-certainty, kind="stable")
    # The surest texts go unencoded for as long as what that loses is acceptable.
    lost = np.maximum.accumulate(np.cumsum(gains[order]))
    encoded = max(int(_LEAST_SHARE_ENCODED * len(gains)), _FEWEST_ROWS_ENCODED)
    skipped = min(int(np.sum(lost <= _ACCEPTED_LOSS)), len(gains) - encoded)
    return float(certainty[order[skipped]])
