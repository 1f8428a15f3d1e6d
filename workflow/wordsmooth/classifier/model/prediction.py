"""From probabilities to answers. Every caller decides through this one object."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from wordsmooth.classifier.model.explanation import Explanation
from wordsmooth.classifier.model.precision import Cutoff


class Decision(IntEnum):
    """Whether a text gets its best label, or why not."""

    ACCEPTED = 0
    TOO_UNSURE = 1
    NOTHING_KNOWN = 2


@dataclass(frozen=True)
class Prediction:
    """`probabilities` has shape (texts, classes). A text that is not `known` has the base rates."""

    classes: np.ndarray
    probabilities: np.ndarray
    known: np.ndarray
    explanations: list[Explanation]

    @property
    def best(self) -> np.ndarray:
        """The index of each text's likeliest class."""
        return self.probabilities.argmax(axis=1)

    @property
    def confidence(self) -> np.ndarray:
        """The probability of that class."""
        return self.probabilities.max(axis=1)

    def guesses(self) -> np.ndarray:
        """A label for every text, for callers that must have one: at worst the commonest."""
        return self.classes[self.best]

    def decisions(self, cutoff: Cutoff | None) -> np.ndarray:
        """A `Decision` per text. Without a cutoff, every known text is accepted."""
        sure = self.confidence >= (cutoff.confidence if cutoff else 0)
        decided = np.where(sure, Decision.ACCEPTED, Decision.TOO_UNSURE)
        return np.where(self.known, decided, Decision.NOTHING_KNOWN)

    def accepted(self, cutoff: Cutoff | None) -> np.ndarray:
        return self.decisions(cutoff) == Decision.ACCEPTED

    def answers(self, cutoff: Cutoff | None) -> np.ndarray:
        """Each accepted text's label, and None for the others."""
        labels = self.guesses().astype(object)
        labels[~self.accepted(cutoff)] = None
        return labels

    def top(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The likeliest labels and their probabilities, both of shape (texts, count).

        A text with nothing known has None and NaN.
        """
        order = np.argsort(-self.probabilities, axis=1, kind="stable")[:, :count]
        labels = self.classes.astype(object)[order]
        probabilities = np.take_along_axis(self.probabilities, order, axis=1).astype(float)
        labels[~self.known], probabilities[~self.known] = None, np.nan
        return labels, probabilities
