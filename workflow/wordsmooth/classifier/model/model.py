"""A trained model: plain data that predicts and explains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from wordsmooth.classifier.model import explanation
from wordsmooth.classifier.model.calibration import Correction, to_probabilities
from wordsmooth.classifier.model.encoder import load_encoder
from wordsmooth.classifier.model.estimate import Estimate
from wordsmooth.classifier.model.head import EncoderHead
from wordsmooth.classifier.model.nearness import Nearness, nearness, sureness
from wordsmooth.classifier.model.pieces import PieceTables
from wordsmooth.classifier.model.precision import Cutoff, PrecisionCurve
from wordsmooth.classifier.model.prediction import Prediction, joined
from wordsmooth.classifier.model.reading import read
from wordsmooth.classifier.model.stock import StockAnswers
from wordsmooth.classifier.model.tables import Tables, widened
from wordsmooth.classifier.model.vocabulary import Vocabulary
from wordsmooth.text.fingerprints import fingerprints
from wordsmooth.text.terms import count_terms
from wordsmooth.threads import job_count

# A batch's tables have a number per distinct term and class, so its size follows both.
_CHARACTERS_PER_BATCH = 2_000_000
_CHARACTERS_TIMES_CLASSES = 100_000_000


@dataclass(frozen=True, kw_only=True)
class Model:
    """`sizes` counts each class's training rows, and `seen` holds their texts' fingerprints.

    `notes` is for a caller's own JSON data. A model of format 1 does not `fold` optional marks.
    """

    classes: list[Any]
    sizes: list[int]
    seen: np.ndarray
    vocabulary: Vocabulary
    tables: Tables
    pieces: PieceTables | None = None
    head: EncoderHead | None = None
    nearness: Nearness | None
    stock: StockAnswers | None
    correction: Correction
    curve: PrecisionCurve
    estimate: Estimate | None
    fold: bool = True
    notes: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def class_array(self) -> np.ndarray:
        return np.array(self.classes)

    @cached_property
    def _wide_tables(self) -> tuple[Tables, PieceTables | None]:
        return widened(self.tables), self.pieces and widened(self.pieces)

    def predict(
        self, texts: Sequence[str], explain: bool = False, jobs: int | None = None
    ) -> Prediction:
        """Only an encoder uses more than one of the `jobs`."""
        return joined(
            [self._predict_batch(texts[r], explain, job_count(jobs)) for r in self._batches(texts)]
        )

    def has_seen(self, texts: Sequence[str]) -> np.ndarray:
        """Which of the texts were in training."""
        return np.isin(fingerprints(texts, self.fold), self.seen)

    def cutoff(self, precision: float, pile: Prediction | None = None) -> Cutoff:
        """The cutoff that keeps `precision`: on this pile, or on texts like the training ones."""
        return self.curve.cutoff(precision, None if pile is None else self.curve.tally(pile.judged))

    def coverage(self, precision: float) -> float:
        """The share of texts like the training ones that get a label at this precision."""
        coverage = self.cutoff(precision).coverage
        if not self.stock:
            return coverage
        shares = self.stock.counts.sum(axis=1) / sum(self.sizes)
        passing = self.stock.probabilities.max(axis=1) >= precision
        return float(shares @ passing + (1 - shares.sum()) * coverage)

    def _predict_batch(self, texts: Sequence[str], explain: bool, jobs: int) -> Prediction:
        terms = count_terms(texts, self.fold)
        reading = read(terms, self.vocabulary, *self._wide_tables)
        known, scores = reading.known, reading.scores()
        probabilities = to_probabilities(scores, self.correction)
        factor, by_encoder = np.ones(len(texts)), np.zeros(scores.shape, np.float32)
        if head := self.head:
            encoder = load_encoder(head.source)
            rows = np.flatnonzero(~known | (probabilities.max(axis=1) < head.cascade.gate))
            known[~known] = [encoder.knows(texts[row]) for row in np.flatnonzero(~known).tolist()]
            if len(rows := rows[known[rows]]):
                by_encoder[rows] = head.scores(
                    encoder.encode([texts[r] for r in rows.tolist()], jobs)
                )
                factor[rows] = head.cascade.factor
                both = np.float32(head.cascade.factor) * scores[rows] + by_encoder[rows]
                probabilities[rows] = to_probabilities(both, head.cascade.correction)
        if not known.all():
            probabilities[~known] = np.divide(self.sizes, sum(self.sizes))
        stock = np.zeros(len(texts), bool)
        if self.stock:
            found = self.stock.find(texts)
            stock = found >= 0
            probabilities[stock], known[stock] = self.stock.probabilities[found[stock]], True
        best = probabilities.argmax(axis=1)
        chosen = np.arange(len(texts)), best
        sure = probabilities[chosen]
        if self.nearness:
            weights, seen = self.vocabulary.word_weights, self.nearness.seen
            bag, ours = terms.word_bag, reading.located
            near = nearness(bag.texts, bag.ids, weights[ours], seen.take(ours, axis=0), best)
            sure = np.where(stock, sure, sureness(sure, near, self.nearness.usual))
        reasons = (
            [explanation.explain(terms, reading, best, factor, by_encoder[chosen])]
            if explain
            else []
        )
        return Prediction(self.class_array, probabilities, known, sure, stock, reasons)

    def _batches(self, texts: Sequence[str]) -> Iterator[slice]:
        most = min(_CHARACTERS_PER_BATCH, _CHARACTERS_TIMES_CLASSES // len(self.classes))
        if sum(map(len, texts)) + len(texts) < most:
            return iter([slice(None)])
        batch = np.cumsum(np.fromiter(map(len, texts), int, len(texts)) + 1) // most
        starts = np.flatnonzero(np.diff(batch, prepend=-1)).tolist()
        return map(slice, starts, [*starts[1:], len(texts)])
