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
from wordsmooth.classifier.model.head import EncoderHead, head_scores
from wordsmooth.classifier.model.precision import PrecisionCurve
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.model.tables import Tables
from wordsmooth.classifier.model.vocabulary import Vocabulary
from wordsmooth.text.terms import count_terms
from wordsmooth.threads import job_count

# A batch's tables have a number per distinct term and class, so its size follows both.
_CHARACTERS_PER_BATCH = 2_000_000
_CHARACTERS_TIMES_CLASSES = 100_000_000


@dataclass(frozen=True, kw_only=True)
class Model:
    """`sizes` counts each class's training rows, and `seen` holds their texts' fingerprints.

    `notes` is for a caller's own JSON data.
    """

    classes: list[Any]
    sizes: list[int]
    seen: np.ndarray
    vocabulary: Vocabulary
    tables: Tables
    head: EncoderHead | None = None
    correction: Correction
    curve: PrecisionCurve
    estimate: Estimate | None
    notes: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def class_array(self) -> np.ndarray:
        return np.array(self.classes)

    def predict(
        self, texts: Sequence[str], explain: bool = False, jobs: int | None = None
    ) -> Prediction:
        """Only an encoder uses more than one of the `jobs`."""
        probabilities = np.empty((len(texts), len(self.classes)), np.float32)
        whole = Prediction(self.class_array, probabilities, np.empty(len(texts), bool), [])
        for rows in self._batches(texts):
            part = self._predict_batch(texts[rows], explain, job_count(jobs))
            whole.probabilities[rows], whole.known[rows] = part.probabilities, part.known
            whole.explanations.extend(part.explanations)
        return whole

    def _predict_batch(self, texts: Sequence[str], explain: bool, jobs: int) -> Prediction:
        terms = count_terms(texts)
        reading = self.tables.read(terms, self.vocabulary)
        known, by_encoder = reading.known, np.zeros((len(texts), len(self.classes)), np.float32)
        if self.head:
            encoder = load_encoder(self.head.source)
            embeddings = encoder.encode(texts, jobs)
            by_encoder = head_scores(embeddings, self.head.landmarks, self.head.weights)
            known[~known] = [encoder.knows(texts[row]) for row in np.flatnonzero(~known).tolist()]
        scores = reading.scores(start=by_encoder + self.tables.biases)
        scores[~known] = np.log(self.sizes)
        probabilities = to_probabilities(scores, self.correction)
        probabilities[~known] = np.divide(self.sizes, sum(self.sizes))
        reasons: list[explanation.Explanation] = []
        if explain:
            words = terms.words.to_pylist()
            reasons += explanation.explain(reading, words, scores, self.tables.biases, by_encoder)
        return Prediction(self.class_array, probabilities, known, reasons)

    def _batches(self, texts: Sequence[str]) -> Iterator[slice]:
        most = min(_CHARACTERS_PER_BATCH, _CHARACTERS_TIMES_CLASSES // len(self.classes))
        batch = np.cumsum(np.fromiter(map(len, texts), int, len(texts)) + 1) // most
        starts = np.flatnonzero(np.diff(batch, prepend=-1)).tolist()
        return map(slice, starts, [*starts[1:], len(texts)])
