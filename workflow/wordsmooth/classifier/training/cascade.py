"""Add an encoder as a second opinion, on the texts that the word views are unsure of."""

from dataclasses import dataclass, replace

import numpy as np

from wordsmooth.classifier.model.encoder import EncoderSource
from wordsmooth.classifier.model.head import Cascade, EncoderHead
from wordsmooth.classifier.training.ensemble import Ensemble
from wordsmooth.classifier.training.mixing import Mix
from wordsmooth.classifier.training.validation import Validation, held_out_scores, standardised
from wordsmooth.classifier.views.catalogue import VIEWS
from wordsmooth.classifier.views.spaces import EncoderSpace
from wordsmooth.matrices import centred
from wordsmooth.stats.splits import Split

_MOST_ROWS_TO_ENCODE = 30_000  # more cost minutes, and gain tenths of a point
_ACCEPTED_LOSS = 0.001  # of accuracy, by not encoding every text
_FEWEST_ROWS_TO_GATE = 2000
_ALWAYS = 2.0  # a gate above any confidence


def rows_to_encode(count: int, seed: int) -> np.ndarray:
    return np.sort(np.random.default_rng(seed).permutation(count)[:_MOST_ROWS_TO_ENCODE])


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
    source: EncoderSource,
    embeddings: np.ndarray,
    jobs: int,
) -> SecondOpinion:
    """`validation` and `probabilities` are of `fast`, and `embeddings` of its `rows_to_encode`."""
    seed = fast.material.seed
    encoded = rows_to_encode(len(fast.truth), seed)
    material = replace(
        fast.material,
        encoded=EncoderSpace(embeddings, len(encoded), seed),
        weights=fast.material.weights[encoded],
        unlabelled=encoded[:0],
    )
    slow = Ensemble(material, [kind(material) for kind in VIEWS if kind.slow], fast.truth[encoded])
    local = [
        (np.flatnonzero(np.isin(encoded, train)), np.flatnonzero(np.isin(encoded, test)))
        for train, test in splits
    ]
    rows = np.flatnonzero(np.isin(validation.rows, encoded))
    first, mix = validation.take(rows), validation.mix(seed)
    by_words = np.tensordot((mix.weights * first.spreads).astype(np.float32), first.held.scores, 1)
    by_encoder, seconds = held_out_scores(slow, local, jobs)
    scores = np.concatenate([centred(by_words + mix.biases.astype(np.float32))[None], by_encoder])
    both = replace(
        first,
        names=["words", *(view.name for view in slow.views)],
        shares=np.ones(len(scores)),
        spreads=standardised(scores),
        held=replace(first.held, scores=scores),
        seconds=np.append(0, seconds),
    )

    probabilities = probabilities[rows]
    gate = _gate(probabilities, both.probabilities(seed), both.held.truth)
    # Fitted to the doubtful rows alone, the mix is calibrated for the texts that it will get.
    asked = np.flatnonzero(probabilities.max(axis=1) < gate)
    doubtful = both.take(asked)
    probabilities[asked], mix = doubtful.probabilities(seed), doubtful.mix(seed)
    fitted = slow.mixed(Mix(mix.weights[1:], mix.biases, mix.correction), jobs)
    cascade = Cascade(gate, factor=float(mix.weights[0]), correction=mix.correction)
    return SecondOpinion(EncoderHead(source, cascade, **fitted), rows, probabilities)


def _gate(alone: np.ndarray, helped: np.ndarray, truth: np.ndarray) -> float:
    """The lowest confidence above which the encoder would add almost nothing."""
    if len(truth) < _FEWEST_ROWS_TO_GATE:
        return _ALWAYS
    confidence = alone.max(axis=1)
    order = np.argsort(-confidence, kind="stable")
    gains = (helped.argmax(axis=1) == truth).astype(int) - (alone.argmax(axis=1) == truth)
    # The surest texts go unencoded for as long as what that loses is acceptable.
    lost = np.maximum.accumulate(np.cumsum(gains[order]))
    skipped = min(
        int(np.sum(lost <= _ACCEPTED_LOSS * len(truth))), len(truth) - _FEWEST_ROWS_TO_GATE // 4
    )
    return float(confidence[order[skipped]])
