"""From probabilities to answers. Every caller decides through this one object."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wordsmooth.arrays.matrices import marked
from wordsmooth.classifier.model.explanation import Explanations
from wordsmooth.classifier.tasks.task import Task

if TYPE_CHECKING:
    from scipy import sparse


class Decision(IntEnum):
    """Whether a text gets a label, or why not."""

    ACCEPTED = 0
    TOO_UNSURE = 1
    TOO_UNLIKE_TRAINING = 2
    NOTHING_KNOWN = 3
    NONE_APPLIES = 4
    PARENT_ONLY = 5


_REASONS = np.array([None, "unsure", "unfamiliar", "nothing known", "unsure"], object)


class Cutoff(NamedTuple):
    """A label needs this `confidence`, and this `acceptance` score, which also weighs nearness.

    `precision` is what was asked for, and `coverage` the share of texts like the checked ones that
    pass. `familiar` is the most of a pile that can be like those; below 1, the cutoff was raised.
    It was raised too if the pile was small enough to leave `doubt`, from 0 to 1.
    A parent that stands without a label needs `parent_acceptance`.
    """

    confidence: float = 0.0
    acceptance: float = 0.0
    precision: float = 0.0
    coverage: float = 1.0
    familiar: float = 1.0
    doubt: float = 0.0
    parent_acceptance: float = 0.0


class Candidates(NamedTuple):
    """The classes put forward: in the texts' order, then the likeliest first.

    The `acceptance` score is the `confidence`, lowered for a text far from the training texts.
    """

    texts: np.ndarray
    classes: np.ndarray
    confidence: np.ndarray
    acceptance: np.ndarray

    def take(self, entries: np.ndarray) -> Candidates:
        return Candidates(*(array[entries] for array in self))

    def marks(self, shape: tuple[int, int]) -> sparse.csr_array:
        """Shape (texts, classes)."""
        return marked(self.texts, self.classes, shape)

    def among(self, marks: sparse.csr_array) -> np.ndarray:
        """Whether each is marked."""
        found, width = marks.tocoo(), np.int64(marks.shape[1])
        return np.isin(self.texts * width + self.classes, found.row * width + found.col)


@dataclass(frozen=True)
class Prediction:
    """`probabilities` has shape (texts, classes). A text that is not `known` has the base rates.

    `closeness` is below 1 for a text far from the training texts. A frequent `duplicate` has the
    rates of its training rows, and any text that was `seen` in training says nothing of its pile.
    `explanations` follow `candidates`, a batch at a time.
    """

    task: Task
    probabilities: np.ndarray
    known: np.ndarray
    closeness: np.ndarray
    duplicate: np.ndarray
    seen: np.ndarray
    explanations: list[Explanations] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.known)

    @cached_property
    def best(self) -> np.ndarray:
        """The index of each text's likeliest class."""
        return self.probabilities.argmax(axis=1)

    @property
    def confidence(self) -> np.ndarray:
        """The probability of that class."""
        return self.probabilities[np.arange(len(self)), self.best]

    @cached_property
    def candidates(self) -> Candidates:
        return self._at(*self.task.candidates(self.probabilities, self.known))

    @cached_property
    def upper(self) -> Prediction:
        """The same for the parents as classes."""
        probabilities = self.task.parent_probabilities(self.probabilities)
        return replace(self, task=self.task.upper, probabilities=probabilities, explanations=[])

    @cached_property
    def rival_labels(self) -> np.ndarray:
        """For each of `upper.candidates`, the acceptance score of the label that it replaces."""
        labels, parents = self.candidates, self.upper.candidates
        if not self.task.multilabel:
            return labels.acceptance
        scores = np.zeros(self.upper.probabilities.shape, np.float32)
        np.maximum.at(
            scores, (labels.texts, self.task.parent_codes[labels.classes]), labels.acceptance
        )
        return scores[parents.texts, parents.classes]

    @property
    def judged(self) -> np.ndarray:
        """Which of the candidates a pile is judged by."""
        return (self.known & ~self.seen)[self.candidates.texts]

    def labels(self, cutoff: Cutoff | None) -> Candidates:
        """The accepted candidates. Without a cutoff, those are all that are for known texts."""
        return self.candidates.take(self._verdicts(cutoff or Cutoff()) == Decision.ACCEPTED)

    def parents(self, cutoff: Cutoff | None) -> Candidates:
        """The accepted labels' parents, and under a cutoff any other that is sure enough."""
        labels, given = self.labels(cutoff), np.zeros(self.upper.probabilities.shape, bool)
        if cutoff and (cutoff.precision or cutoff.confidence):
            alone = self.upper.labels(cutoff._replace(acceptance=cutoff.parent_acceptance))
            given[alone.texts, alone.classes] = True
        if not self.task.multilabel:
            given[labels.texts] = False
        given[labels.texts, self.task.parent_codes[labels.classes]] = True
        return self.upper._at(*np.nonzero(given))

    def reasons(self, cutoff: Cutoff) -> np.ndarray:
        """Why each text gets no label, in a word or two; or None if it gets one."""
        return _REASONS[self._of_texts(cutoff)]

    def decisions(self, cutoff: Cutoff | None) -> np.ndarray:
        """A `Decision` per text."""
        decisions = self._of_texts(cutoff or Cutoff())
        if self.task.parents:
            texts = self.parents(cutoff).texts
            decisions[texts[decisions[texts] != Decision.ACCEPTED]] = Decision.PARENT_ONLY
        return decisions

    def accepted(self, cutoff: Cutoff | None) -> np.ndarray:
        """Which texts get a label."""
        return self.decisions(cutoff) == Decision.ACCEPTED

    def guesses(self) -> np.ndarray:
        """One label for every text, for callers that must have one: at worst the commonest."""
        return self.task.labels[self.best]

    def answers(self, given: Candidates) -> Any:
        """An array of each text's label or None; or with several labels, a list for each text."""
        return self.task.answers(given.texts, self.task.labels[given.classes], len(self))

    def ranking(self, count: int) -> np.ndarray:
        """The indices of each text's likeliest classes. Shape (texts, count)."""
        if count == 1:
            return self.best[:, None]
        return np.argsort(-self.probabilities, axis=1, kind="stable")[:, :count]

    def top(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The likeliest classes' names and probabilities, both of shape (texts, count).

        A text with nothing known has None and NaN.
        """
        order = self.ranking(count)
        names = np.array(self.task.names, object)[order]
        probabilities = np.take_along_axis(self.probabilities, order, axis=1).astype(float)
        names[~self.known], probabilities[~self.known] = None, np.nan
        return names, probabilities

    def _at(self, texts: np.ndarray, classes: np.ndarray) -> Candidates:
        confidence = self.probabilities[texts, classes]
        found = Candidates(texts, classes, confidence, confidence * self.closeness[texts])
        if np.all(texts[1:] != texts[:-1]):
            return found
        return found.take(np.argsort(2 * texts - confidence.astype(float), kind="stable"))

    def _of_texts(self, cutoff: Cutoff) -> np.ndarray:
        decisions = np.where(self.known, Decision.NONE_APPLIES, Decision.NOTHING_KNOWN)
        np.minimum.at(decisions, self.candidates.texts, self._verdicts(cutoff))
        return decisions

    def _verdicts(self, cutoff: Cutoff) -> np.ndarray:
        """Every label and parent is accepted here, or not at all.

        A frequent duplicate's confidence is a measured rate, so it need only reach the precision.
        """
        texts, _, confidence, acceptance = self.candidates
        least = np.where(self.duplicate[texts], cutoff.precision, cutoff.acceptance)
        failings = {
            Decision.NOTHING_KNOWN: ~self.known[texts],
            Decision.TOO_UNLIKE_TRAINING: (acceptance < least) & (self.closeness[texts] < 1),
            Decision.TOO_UNSURE: confidence < np.maximum(least, cutoff.confidence),
        }
        return np.select(list(failings.values()), list(failings), Decision.ACCEPTED)


def joined(parts: list[Prediction]) -> Prediction:
    """One prediction for the texts of all, in order."""
    if len(parts) == 1:
        return parts[0]
    arrays = {
        name: np.concatenate([getattr(part, name) for part in parts])
        for name in ("probabilities", "known", "closeness", "duplicate", "seen")
    }
    explanations = [why for part in parts for why in part.explanations]
    return Prediction(task=parts[0].task, explanations=explanations, **arrays)
