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
    UNFAMILIAR = 2
    NOTHING_KNOWN = 3
    NONE_APPLIES = 4
    UNCHECKED = 5


_REASONS = np.array([None, "unsure", "unfamiliar", "nothing known", "unsure", "unchecked"], object)


class Cutoff(NamedTuple):
    """A label needs this `confidence`, and this `acceptance` score, which also weighs nearness.

    `precision` is what was asked for, and `coverage` the share of texts like the checked ones that
    pass. It was raised if the pile has `shifted`, or is small enough for `caution`, from 0 to 1.
    A parent that stands without a label needs `parent_acceptance`.
    """

    confidence: float = 0.0
    acceptance: float = 0.0
    precision: float = 0.0
    coverage: float = 1.0
    shifted: bool = False
    caution: float = 0.0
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
    No cutoff was measured on texts like an `unchecked` one, so its acceptance score is 0.
    `explanations` follow `candidates`, a batch at a time. Nearly all held-out texts reached the
    acceptance score `familiar_from`.
    """

    task: Task
    probabilities: np.ndarray
    known: np.ndarray
    closeness: np.ndarray
    duplicate: np.ndarray
    seen: np.ndarray
    unchecked: np.ndarray
    familiar_from: float = 0.0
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
    def unfamiliar(self) -> np.ndarray:
        """Which texts have nothing known, or a best label that scores under `familiar_from`."""
        low = self.confidence * self.closeness < self.familiar_from
        return ~self.known | low & ~self.seen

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
        return (self.known & ~self.seen & ~self.unchecked)[self.candidates.texts]

    def labels(self, cutoff: Cutoff | None) -> Candidates:
        """The accepted candidates. Without a cutoff, those are all that are for known texts."""
        return self.candidates.take(self._passing(cutoff or Cutoff()))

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
        return _REASONS[self.decisions(cutoff)]

    def accepted(self, cutoff: Cutoff) -> np.ndarray:
        """Which texts get a label."""
        return self.decisions(cutoff) == Decision.ACCEPTED

    def best_labels(self) -> np.ndarray:
        """One label for every text, for callers that must have one: at worst the commonest."""
        return self.task.labels[self.best]

    def answers(self, given: Candidates) -> Any:
        """An array of each text's label or None; or with several labels, a list for each text."""
        return self.task.answers(given.texts, given.classes, len(self))

    def ranking(self, count: int) -> np.ndarray:
        """The indices of each text's likeliest classes. Shape (texts, count)."""
        return np.argsort(-self.probabilities, axis=1, kind="stable")[:, :count]

    def _at(self, texts: np.ndarray, classes: np.ndarray) -> Candidates:
        confidence = self.probabilities[texts, classes]
        acceptance = confidence * self.closeness[texts] * ~self.unchecked[texts]
        found = Candidates(texts, classes, confidence, acceptance)
        if np.all(texts[1:] != texts[:-1]):
            return found
        return found.take(np.argsort(2 * texts - confidence.astype(float), kind="stable"))

    def decisions(self, cutoff: Cutoff) -> np.ndarray:
        """A `Decision` per text."""
        decisions, texts = np.full(len(self), Decision.NONE_APPLIES), self.candidates.texts
        decisions[texts] = Decision.TOO_UNSURE
        if cutoff.precision:
            decisions[self.unchecked] = Decision.UNCHECKED
            decisions[self.unfamiliar] = Decision.UNFAMILIAR
        decisions[~self.known] = Decision.NOTHING_KNOWN
        decisions[texts[self._passing(cutoff)]] = Decision.ACCEPTED
        return decisions

    def _passing(self, cutoff: Cutoff) -> np.ndarray:
        """Which candidates are accepted. Every label and parent is accepted here, or not at all.

        A frequent duplicate's confidence is a measured rate, so it need only reach the precision.
        """
        texts, _, confidence, acceptance = self.candidates
        least = np.where(self.duplicate[texts], cutoff.precision, cutoff.acceptance)
        return (
            self.known[texts]
            & (acceptance >= least)
            & (confidence >= np.float64(cutoff.confidence))
        )


def joined(parts: list[Prediction]) -> Prediction:
    """One prediction for the texts of all, in order."""
    if len(parts) == 1:
        return parts[0]
    arrays: dict[str, Any] = {
        name: np.concatenate([getattr(part, name) for part in parts])
        for name in ("probabilities", "known", "closeness", "duplicate", "seen", "unchecked")
    }
    explanations = [why for part in parts for why in part.explanations]
    return replace(parts[0], explanations=explanations, **arrays)
