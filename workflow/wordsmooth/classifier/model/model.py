"""A trained model: plain data that predicts and explains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from wordsmooth.classifier.model import explanation
from wordsmooth.classifier.model.calibration import Correction, LabelCorrection
from wordsmooth.classifier.model.encoder import load_encoder
from wordsmooth.classifier.model.estimate import Estimate
from wordsmooth.classifier.model.head import EncoderHead
from wordsmooth.classifier.model.nearness import Nearness, closeness, nearness
from wordsmooth.classifier.model.pieces import PieceTables
from wordsmooth.classifier.model.precision import Cutoff
from wordsmooth.classifier.model.prediction import Prediction, joined
from wordsmooth.classifier.model.promises import Promises
from wordsmooth.classifier.model.reading import Reading, read
from wordsmooth.classifier.model.stock import StockAnswers
from wordsmooth.classifier.model.tables import Tables, widened
from wordsmooth.classifier.model.targets import Targets
from wordsmooth.classifier.model.vocabulary import Vocabulary
from wordsmooth.text.fingerprints import fingerprints
from wordsmooth.text.terms import Terms, count_terms
from wordsmooth.threads import job_count

# A batch's tables have a number per distinct term and class, so its size follows both.
_CHARACTERS_PER_BATCH = 2_000_000
_CHARACTERS_TIMES_CLASSES = 100_000_000


@dataclass(frozen=True, kw_only=True)
class Model:
    """It trained on `rows`, of which `sizes` has each class's, and `seen` the fingerprints.

    Its probabilities take the shares `assumed` for granted; with several labels, those of any
    parents follow. `notes` is for a caller's own JSON data. A model of format 1 does not `fold`
    optional marks.
    """

    targets: Targets
    rows: int
    sizes: list[int]
    assumed: list[float]
    seen: np.ndarray
    vocabulary: Vocabulary
    tables: Tables
    pieces: PieceTables | None = None
    head: EncoderHead | None = None
    nearness: Nearness | None
    stock: StockAnswers | None
    correction: Correction | LabelCorrection
    promises: Promises
    estimate: Estimate | None
    fold: bool = True
    notes: dict[str, Any] = field(default_factory=dict)

    @property
    def classes(self) -> list[Any]:
        return self.targets.classes

    @cached_property
    def _wide_tables(self) -> tuple[Tables, PieceTables | None]:
        return widened(self.tables), self.pieces and widened(self.pieces)

    def predict(
        self,
        texts: Sequence[str],
        explain: bool = False,
        jobs: int | None = None,
        for_precision: bool = True,
    ) -> Prediction:
        """Only an encoder uses more than one of the `jobs`, and only a precision needs nearness."""
        batches, threads = self._batches(texts), job_count(jobs)
        return joined(
            [self._predict_batch(texts[r], explain, threads, for_precision) for r in batches]
        )

    def has_seen(self, texts: Sequence[str]) -> np.ndarray:
        """Which of the texts were in training."""
        return np.isin(fingerprints(texts, self.fold), self.seen)

    def cutoff(self, precision: float, pile: Prediction | None = None) -> Cutoff:
        """The cutoff that keeps `precision`: on this pile, or on texts like the training ones."""
        return self.promises.cutoff(precision, None if pile is None else self.promises.tally(pile))

    def coverage(self, precision: float) -> float:
        """The share of texts like the training ones that get a label at this precision.

        With several labels, it is the share of its labels that the model keeps.
        """
        coverage = self.cutoff(precision).coverage
        if not self.stock:
            return coverage
        shares = self.stock.rows / self.rows
        passing = self.stock.probabilities.max(axis=1) >= precision
        return float(shares @ passing + (1 - shares.sum()) * coverage)

    def _read(self, texts: Sequence[str]) -> tuple[Terms, Reading]:
        terms = count_terms(texts, self.fold)
        return terms, read(terms, self.vocabulary, *self._wide_tables)

    def _predict_batch(
        self, texts: Sequence[str], explain: bool, jobs: int, for_precision: bool
    ) -> Prediction:
        terms, reading = self._read(texts)
        known, scores = reading.known, reading.scores()
        probabilities = self.correction.probabilities(scores)
        asked, by_encoder = np.zeros(len(texts), bool), np.zeros(scores.shape, np.float32)
        if head := self.head:
            encoder, cascade = load_encoder(head.source), head.cascade
            doubtful = ~known | (self.targets.certainty(probabilities) < cascade.gate)
            known[~known] = [encoder.knows(texts[row]) for row in np.flatnonzero(~known).tolist()]
            if rows := np.flatnonzero(asked := doubtful & known).tolist():
                by_encoder[rows] = head.scores(encoder.encode([texts[r] for r in rows], jobs))
                both = np.array(cascade.factors, np.float32) * scores[rows] + by_encoder[rows]
                probabilities[rows] = cascade.correction.probabilities(both)
        if not known.all():
            probabilities[~known] = np.divide(self.sizes, self.rows)
        stock = np.zeros(len(texts), bool)
        if self.stock:
            found = self.stock.find(texts)
            stock = found >= 0
            probabilities[stock], known[stock] = self.stock.probabilities[found[stock]], True
        close = np.ones(len(texts), np.float32)
        prediction = Prediction(self.targets, probabilities, known, close, stock, [])
        if self.nearness and for_precision:
            bag, ours = terms.word_bag, reading.located
            weights, seen = (
                self.vocabulary.word_weights[ours],
                self.nearness.seen.take(ours, axis=0),
            )
            near = nearness(bag.texts, bag.ids, weights, seen, prediction.best)
            np.copyto(close, closeness(near, self.nearness.usual), where=~stock)
        if not explain:
            return prediction
        owners, classes = prediction.claims.texts, prediction.claims.classes
        if self.targets.several:  # each label is explained on its own copy of the text
            terms, reading = self._read([texts[row] for row in owners.tolist()])
        factors = np.array(self.head.cascade.factors)[classes] if self.head else 1.0
        factors, more = np.where(asked[owners], factors, 1), by_encoder[owners, classes]
        why = explanation.explain(terms, reading, classes, factors, more)
        return replace(prediction, explanations=[why])

    def _batches(self, texts: Sequence[str]) -> Iterator[slice]:
        most = min(_CHARACTERS_PER_BATCH, _CHARACTERS_TIMES_CLASSES // len(self.classes))
        if sum(map(len, texts)) + len(texts) < most:
            return iter([slice(None)])
        batch = np.cumsum(np.fromiter(map(len, texts), int, len(texts)) + 1) // most
        starts = np.flatnonzero(np.diff(batch, prepend=-1)).tolist()
        return map(slice, starts, [*starts[1:], len(texts)])
