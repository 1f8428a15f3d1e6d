"""A trained model: plain data that predicts and explains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from wordsmooth.classifier.model import explanation
from wordsmooth.classifier.model.encoder_scorer import EncoderScorer
from wordsmooth.classifier.model.estimate import Estimate
from wordsmooth.classifier.model.memory import Memory
from wordsmooth.classifier.model.nearness import Nearness
from wordsmooth.classifier.model.prediction import Prediction, joined
from wordsmooth.classifier.model.scorers import Batch, Scorer, summed, widened
from wordsmooth.classifier.model.thresholds import Thresholds
from wordsmooth.classifier.model.vocabulary import Vocabulary
from wordsmooth.classifier.tasks.task import Calibrator, Task
from wordsmooth.runtime.parallel import job_count

# One call's share of a large pile, in texts and in class scores.
TEXTS_AT_ONCE, SCORES_AT_ONCE = 100_000, 2_000_000


@dataclass(frozen=True)
class Cascade:
    """A text goes to the slow `scorer` too, if the others' certainty is below `gate`.

    Their scores then count by each class's `factors`, and the sum has its own `calibrator`.
    """

    scorer: EncoderScorer
    gate: float
    factors: list[float]
    calibrator: Calibrator


# A batch's tables have a number for each distinct term and class, so its size follows both.
CHARACTERS_PER_BATCH, CHARACTERS_TIMES_CLASSES = 2_000_000, 100_000_000


@dataclass(frozen=True, kw_only=True)
class Model:
    """It trained on `rows`, of which `sizes` has each class's.

    A text whose acceptance score is under `familiar_from` is unfamiliar. `parameters` are the
    estimator's that made it, and `notes` is for a caller's own JSON data.
    """

    task: Task
    rows: int
    sizes: list[int]
    vocabulary: Vocabulary
    scorers: Sequence[Scorer]
    calibrator: Calibrator
    cascade: Cascade | None
    memory: Memory
    nearness: Nearness | None
    thresholds: Thresholds
    familiar_from: float
    estimate: Estimate | None
    parameters: dict[str, Any]
    notes: dict[str, Any] = field(default_factory=dict)

    @property
    def classes(self) -> list[Any]:
        return self.task.classes

    @property
    def texts_at_once(self) -> int:
        """How many texts of a large pile to predict in one call, so that memory stays flat."""
        return min(TEXTS_AT_ONCE, SCORES_AT_ONCE // len(self.classes))

    @cached_property
    def _widened(self) -> list[Scorer]:
        return list(map(widened, self.scorers))

    def predict(
        self,
        texts: Sequence[str],
        explain: bool = False,
        jobs: int | None = None,
        for_precision: bool = True,
    ) -> Prediction:
        """Only an encoder uses more than one of the `jobs`, and only a precision needs nearness."""
        batches = (Batch(texts[r], self.vocabulary, job_count(jobs)) for r in self._slices(texts))
        return joined([self._predict(batch, explain, for_precision) for batch in batches])

    def learned_from_guesses(self, texts: Sequence[str]) -> np.ndarray:
        """Which texts it was trained on with a machine's label."""
        return self.memory.recall(texts, self.vocabulary.spelling).guessed

    def _predict(self, batch: Batch, explain: bool, for_precision: bool) -> Prediction:
        scores = summed(self._widened, batch)
        probabilities, known = self.calibrator.probabilities(scores.values), scores.known.copy()
        factors, by_encoder = np.ones_like(probabilities), np.zeros_like(probabilities)
        if cascade := self.cascade:
            asked = np.flatnonzero(~known | (self.task.certainty(probabilities) < cascade.gate))
            if len(asked):
                second = cascade.scorer.score(batch.take(asked))
                known[asked] |= second.known
                factors[asked] = cascade.factors
                by_encoder[asked] = second.values * known[asked, None]
                both = factors[asked] * scores.values[asked] + by_encoder[asked]
                probabilities[asked] = cascade.calibrator.probabilities(both)
        if not known.all():
            probabilities[~known] = np.divide(self.sizes, self.rows)

        duplicate = seen = refuted = unchecked = np.zeros(len(known), bool)
        if for_precision or len(self.memory.frequent):
            seen, _, found, refuted, unchecked = self.memory.recall(
                batch.texts, self.vocabulary.spelling, for_precision
            )
            duplicate = found >= 0
            probabilities[duplicate] = self.memory.probabilities[found[duplicate]]
        close = np.ones(len(known), np.float32)
        prediction = Prediction(
            self.task,
            probabilities,
            known | duplicate,
            close,
            duplicate,
            seen,
            unchecked,
            self.familiar_from,
        )
        if self.nearness and for_precision:
            np.copyto(close, self.nearness.of(batch, prediction.best), where=~duplicate)
        close[refuted] = 0
        if not explain:
            return prediction

        owners, classes, *_ = prediction.candidates
        if not np.array_equal(owners, np.arange(len(known))):  # each label gets a copy of its text
            scores = summed(self._widened, batch := batch.take(owners))
        places = owners, classes
        why = explanation.explain(batch, scores, classes, factors[places], by_encoder[places])
        return replace(prediction, explanations=[why])

    def _slices(self, texts: Sequence[str]) -> Iterator[slice]:
        most = min(CHARACTERS_PER_BATCH, CHARACTERS_TIMES_CLASSES // len(self.classes))
        if sum(map(len, texts)) + len(texts) < most:
            return iter([slice(None)])
        batch = np.cumsum(np.fromiter(map(len, texts), int, len(texts)) + 1) // most
        starts = np.flatnonzero(np.diff(batch, prepend=-1)).tolist()
        return map(slice, starts, [*starts[1:], len(texts)])
