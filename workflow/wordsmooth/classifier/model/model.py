"""A trained model: plain data that predicts and explains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from wordsmooth.classifier.model import explanation
from wordsmooth.classifier.model.encoder_scorer import EncoderScorer
from wordsmooth.classifier.model.estimate import Estimate
from wordsmooth.classifier.model.memory import Memory, Recalled, memory_keys
from wordsmooth.classifier.model.migration import former_keys
from wordsmooth.classifier.model.nearness import Nearness
from wordsmooth.classifier.model.prediction import Prediction, joined
from wordsmooth.classifier.model.scorers import Batch, Scorer, summed, widened
from wordsmooth.classifier.model.thresholds import Thresholds
from wordsmooth.classifier.model.vocabulary import Vocabulary
from wordsmooth.classifier.tasks.task import Calibrator, Task
from wordsmooth.runtime.parallel import job_count
from wordsmooth.text.answers import is_filler
from wordsmooth.text.preparation import Preparation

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
    estimator's that made it, and `notes` is for a caller's own JSON data. Before format 4, a model
    had no `preparation`.
    """

    task: Task
    rows: int
    sizes: list[int]
    vocabulary: Vocabulary
    scorers: Sequence[Scorer]
    calibrator: Calibrator
    cascade: Cascade | None
    memory: Memory = field(default_factory=Memory.empty)
    preparation: Preparation | None = None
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
        parts, jobs = (texts[rows] for rows in self._slices(texts)), job_count(jobs)
        return joined([self._predict(part, explain, jobs, for_precision) for part in parts])

    def learned_from_guesses(self, texts: Sequence[str]) -> np.ndarray:
        """Which texts it was trained on with a machine's label."""
        return self._recall(texts, self._prepared(texts)).guessed

    def is_unanswered(self, text: str) -> bool:
        """Whether it is a stock non-answer that training never labelled."""
        return self.preparation.is_unanswered(text) if self.preparation else is_filler(text)

    def _prepared(self, texts: Sequence[str]) -> Sequence[str]:
        return self.preparation.prepared(texts) if self.preparation else texts

    def _recall(self, texts: Sequence[str], forms: Sequence[str]) -> Recalled:
        spelling = self.vocabulary.spelling
        prints, keys = memory_keys(texts, forms, spelling)
        return self.memory.recall(
            prints, keys if self.preparation else former_keys(texts, spelling)
        )

    def _predict(
        self, texts: Sequence[str], explain: bool, jobs: int, for_precision: bool
    ) -> Prediction:
        batch = Batch(self._prepared(texts), self.vocabulary, jobs)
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
        if self.preparation:
            known &= ~self.preparation.unanswered(batch.texts)

        duplicate = seen = refuted = unchecked = np.zeros(len(known), bool)
        if for_precision or len(self.memory.frequent):
            seen, _, found, refuted, unchecked = self._recall(texts, batch.texts)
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
