"""An encoder in training: as a teacher, or as a second opinion on the doubtful texts."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.model.encoder_scorer import EncoderScorer
from wordsmooth.classifier.model.model import Cascade
from wordsmooth.classifier.tasks.task import HeldOut
from wordsmooth.classifier.training.ensemble import Ensemble
from wordsmooth.classifier.training.validation import Validation, held_out_scores, standardised
from wordsmooth.classifier.views.catalogue import VIEWS
from wordsmooth.classifier.views.encoder_space import EncoderSpace
from wordsmooth.stats.splits import Split, sample_rows

_ALWAYS = 2.0  # a gate above any confidence


@dataclass(frozen=True)
class Encoded:
    """Some labelled `rows`, in an encoder's space."""

    rows: np.ndarray
    space: EncoderSpace


class Embedder:
    """An encoder that reads no text twice."""

    def __init__(self, name: str, seed: int, jobs: int) -> None:
        self._encoder, self._seed, self._jobs = load_encoder(EncoderSource(name)), seed, jobs
        self._known: dict[str, tuple[np.ndarray, ...]] = {}

    def layers(self, texts: list[str]) -> list[np.ndarray]:
        """The embeddings, and then any inner layers."""
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            found = zip(*self._encoder.encode_layers(new, self._jobs), strict=True)
            self._known.update(zip(new, found, strict=True))
        return list(map(np.array, zip(*map(self._known.__getitem__, texts), strict=True)))

    def space(self, texts: list[str], truth: sparse.csr_array) -> EncoderSpace:
        """`truth` marks the classes of the first texts."""
        return EncoderSpace(self._encoder.source, self.layers(texts), truth, self._seed)

    def sample(self, texts: list[str], truth: sparse.csr_array) -> Encoded:
        rows = sample_rows(len(texts), defaults.MOST_ROWS_TO_ENCODE, self._seed)
        return Encoded(rows, self.space([texts[row] for row in rows.tolist()], truth[rows]))


@dataclass(frozen=True)
class SecondOpinion:
    """`probabilities` are the whole model's, for the held-out rows at the places `rows`."""

    cascade: Cascade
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
        for train, test in splits
    ]
    rows = np.flatnonzero(np.isin(validation.rows, sample))
    first, mix = validation.take(rows), validation.mix
    by_words = replace(mix, weights=mix.weights * first.spreads).scores(first.held)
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

    probabilities = probabilities[rows]
    certainty, helped = task.certainty(probabilities), both.probabilities()
    gains = _errors(probabilities, both.held) - _errors(helped, both.held)
    gate = _gate(certainty, gains / max(both.held.truth.nnz, 1))
    # Fitted to the doubtful rows alone, the mix is calibrated for the texts that it will get.
    doubtful = both.take(asked := np.flatnonzero(certainty < gate))
    probabilities[asked], mix = doubtful.probabilities(), doubtful.mix
    (scorer,) = slow.mixed(replace(mix, weights=mix.weights[1:]), jobs)
    assert isinstance(scorer, EncoderScorer)
    cascade = Cascade(scorer, gate, (mix.weights[0] * mix.scales).tolist(), mix.calibrator)
    return SecondOpinion(cascade, rows, probabilities)


def _errors(probabilities: np.ndarray, held: HeldOut) -> np.ndarray:
    """Each row's Brier score. It tracks its wrong labels, and is far steadier than their count."""
    return np.square(probabilities - held.truth.toarray()).sum(axis=1)


def _gate(certainty: np.ndarray, gains: np.ndarray) -> float:
    """The lowest certainty above which the encoder would add almost nothing."""
    if len(gains) < defaults.FEWEST_ROWS_TO_GATE:
        return _ALWAYS
    order = np.argsort(-certainty, kind="stable")
    # The surest texts go unencoded for as long as what that loses is acceptable.
    lost = np.maximum.accumulate(np.cumsum(gains[order]))
    encoded = max(int(defaults.LEAST_SHARE_ENCODED * len(gains)), defaults.FEWEST_ROWS_ENCODED)
    skipped = min(int(np.sum(lost <= defaults.ACCEPTED_LOSS)), len(gains) - encoded)
    return float(certainty[order[skipped]])
