"""From probabilities to answers. Every caller decides through this one object."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from wordsmooth.classifier.model.explanation import Explanations
from wordsmooth.classifier.model.precision import Cutoff


class Decision(IntEnum):
    """Whether a text gets its best label, or why not."""

    ACCEPTED = 0
    TOO_UNSURE = 1
    TOO_UNLIKE_TRAINING = 2
    NOTHING_KNOWN = 3


@dataclass(frozen=True)
class Prediction:
    """`probabilities` has shape (texts, classes). A text that is not `known` has the base rates.

    `sureness` is the confidence, lowered for a text far from the training texts. `stock` marks
    the stock answers, whose probabilities are looked up. `explanations` come a batch at a time.
    """

    classes: np.ndarray
    probabilities: np.ndarray
    known: np.ndarray
    sureness: np.ndarray
    stock: np.ndarray
    explanations: list[Explanations]

    @property
    def best(self) -> np.ndarray:
        """The index of each text's likeliest class."""
        return self.probabilities.argmax(axis=1)

    @property
    def confidence(self) -> np.ndarray:
        """The probability of that class."""
        return self.probabilities.max(axis=1)

    @property
    def judged(self) -> np.ndarray:
        """The sureness of the texts that a pile is judged by."""
        return self.sureness[self.known & ~self.stock]

    def guesses(self) -> np.ndarray:
        """A label for every text, for callers that must have one: at worst the commonest."""
        return self.classes[self.best]

    def decisions(self, cutoff: Cutoff | None) -> np.ndarray:
        """A `Decision` per text. Without a cutoff, every known text is accepted."""
        cutoff, confidence = cutoff or Cutoff(), self.confidence
        least = np.where(self.stock, cutoff.precision, cutoff.sureness)
        return np.select(
            [~self.known, confidence < np.maximum(least, cutoff.confidence), self.sureness < least],
            [Decision.NOTHING_KNOWN, Decision.TOO_UNSURE, Decision.TOO_UNLIKE_TRAINING],
            Decision.ACCEPTED,
        )

    def accepted(self, cutoff: Cutoff | None) -> np.ndarray:
        return self.decisions(cutoff) == Decision.ACCEPTED

    def answers(self, cutoff: Cutoff | None) -> np.ndarray:
        """Each accepted text's label, and None for the others."""
        labels = self.guesses().astype(object)
        labels[~self.accepted(cutoff)] = None
        return labels

    def ranking(self, count: int) -> np.ndarray:
        """The indices of each text's likeliest classes. Shape (texts, count)."""
        if count == 1:
            return self.best[:, None]
        return np.argsort(-self.probabilities, axis=1, kind="stable")[:, :count]

    def top(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """The likeliest labels and their probabilities, both of shape (texts, count).

        A text with nothing known has None and NaN.
        """
        order = self.ranking(count)
        labels = self.classes.astype(object)[order]
        probabilities = np.take_along_axis(self.probabilities, order, axis=1).astype(float)
        labels[~self.known], probabilities[~self.known] = None, np.nan
        return labels, probabilities


def joined(parts: list[Prediction]) -> Prediction:
    """One prediction for the texts of all, in order."""
    if len(parts) == 1:
        return parts[0]
    arrays = {
        name: np.concatenate([getattr(part, name) for part in parts])
        for name in ("probabilities", "known", "sureness", "stock")
    }
    explanations = [why for part in parts for why in part.explanations]
    return Prediction(classes=parts[0].classes, explanations=explanations, **arrays)
