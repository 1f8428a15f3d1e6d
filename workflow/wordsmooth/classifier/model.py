"""A trained model: plain data that predicts and explains."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from wordsmooth.classifier.calibration import to_probabilities
from wordsmooth.classifier.encoder import load_encoder
from wordsmooth.classifier.encoder_head import EncoderHead, head_scores
from wordsmooth.classifier.estimate import Estimate
from wordsmooth.classifier.precision import PrecisionCurve
from wordsmooth.classifier.tables import Part, Reading, Tables
from wordsmooth.classifier.vocabulary import Vocabulary
from wordsmooth.text.terms import Terms, count_terms
from wordsmooth.threads import job_count

# A batch's tables have a cell per distinct term and class, so its size follows both.
_CHARACTERS_PER_BATCH = 2_000_000
_CHARACTERS_TIMES_CLASSES = 100_000_000


class Explanation(NamedTuple):
    """The best class's `score` is `bias` + `encoder` + the sum of `words`' values."""

    score: float
    bias: float
    encoder: float
    words: dict[str, float]


class Prediction(NamedTuple):
    """`probabilities` has shape (texts, classes). A text that is not `known` has the base rates."""

    probabilities: np.ndarray
    known: np.ndarray
    explanations: list[Explanation]


@dataclass(frozen=True)
class Model:
    """`sizes` counts each class's training rows, and `seen` holds their texts' fingerprints.

    `notes` is for a caller's own JSON data.
    """

    classes: list[Any]
    sizes: list[int]
    seen: np.ndarray
    vocabulary: Vocabulary
    tables: Tables
    head: EncoderHead | None
    correction: list[float]
    curve: PrecisionCurve
    estimate: Estimate | None
    notes: dict[str, Any] = field(default_factory=dict)

    def predict(
        self, texts: Sequence[str], explain: bool = False, jobs: int | None = None
    ) -> Prediction:
        """Only an encoder uses more than one of the `jobs`."""
        shape = len(texts), len(self.classes)
        whole = Prediction(np.empty(shape, np.float32), np.empty(len(texts), bool), [])
        for rows in self._batches(texts):
            terms = count_terms(texts[rows])
            reading = self.tables.read(terms, self.vocabulary)
            known, lump = reading.known, np.zeros_like(whole.probabilities[rows])
            if self.head:
                encoder = load_encoder(self.head.source)
                embeddings = encoder.encode(texts[rows], job_count(jobs))
                lump = head_scores(embeddings, self.head.landmarks, self.head.weights)
                known[~known] = [
                    encoder.knows(texts[rows.start + n]) for n in np.flatnonzero(~known)
                ]
            scores = sum(
                (part.values @ part.table for part in reading[:3]), lump + self.tables.biases
            )
            scores[~known] = np.log(self.sizes)
            probabilities = to_probabilities(scores, self.correction)
            probabilities[~known] = np.divide(self.sizes, sum(self.sizes))
            whole.probabilities[rows], whole.known[rows] = probabilities, known
            if explain:
                whole.explanations.extend(self._explain(terms, reading, scores, lump))
        return whole

    def accepted(self, prediction: Prediction, precision: float | None) -> np.ndarray:
        """Which texts get a label: the known ones that are confident enough for `precision`."""
        least = 0 if precision is None else self.curve.cutoff(precision).confidence
        return prediction.known & (prediction.probabilities.max(axis=1) >= least)

    def _batches(self, texts: Sequence[str]) -> Iterator[slice]:
        most = min(_CHARACTERS_PER_BATCH, _CHARACTERS_TIMES_CLASSES // len(self.classes))
        batch = np.cumsum(np.fromiter(map(len, texts), int, len(texts)) + 1) // most
        starts = np.flatnonzero(np.diff(batch, prepend=-1)).tolist()
        return map(slice, starts, [*starts[1:], len(texts)])

    def _explain(
        self, terms: Terms, reading: Reading, scores: np.ndarray, lump: np.ndarray
    ) -> Iterator[Explanation]:
        """A word's share is its own, its spelling's, and half that of each pair that it is in."""
        words, pairs = terms.words.to_pylist(), reading.pair_words
        firsts, seconds = np.where(pairs < 0, pairs[1], pairs).tolist()
        for row, best in enumerate(scores.argmax(axis=1)):
            score = float(scores[row, best])
            if not reading.known[row]:
                yield Explanation(score, score, 0.0, {})
                continue
            shares: dict[str, float] = defaultdict(float)
            for word, share in _shares(reading.words, row, best) + _shares(
                reading.spelling, row, best
            ):
                shares[words[word]] += share
            for pair, share in _shares(reading.pairs, row, best):
                shares[words[firsts[pair]]] += share / 2
                shares[words[seconds[pair]]] += share / 2
            ranked = dict(sorted(shares.items(), key=lambda item: -item[1]))
            yield Explanation(
                score, float(self.tables.biases[best]), float(lump[row, best]), ranked
            )


def _shares(part: Part, row: int, best: int) -> list[tuple[int, float]]:
    entries = slice(*part.values.indptr[row : row + 2])
    columns = part.values.indices[entries]
    shares = part.values.data[entries] * part.table[columns, best]
    return list(zip(columns.tolist(), shares.tolist(), strict=True))
