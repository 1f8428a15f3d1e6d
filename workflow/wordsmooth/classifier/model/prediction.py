"""From probabilities to answers. Every caller decides through this one object."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np

from wordsmooth.classifier.model.claims import Claims
from wordsmooth.classifier.model.explanation import Explanations
from wordsmooth.classifier.model.precision import Cutoff
from wordsmooth.classifier.model.targets import Targets


class Decision(IntEnum):
    """Whether a text gets a label, or why not."""

    ACCEPTED = 0
    TOO_UNSURE = 1
    TOO_UNLIKE_TRAINING = 2
    NOTHING_KNOWN = 3
    NONE_APPLIES = 4
    PARENT_ONLY = 5


@dataclass(frozen=True)
class Prediction:
    """`probabilities` has shape (texts, classes). A text that is not `known` has the base rates.

    `closeness` is below 1 for a text far from the training texts. `stock` marks the stock answers,
    whose probabilities are looked up. `explanations` follow `claims`, a batch at a time.
    """

    targets: Targets
    probabilities: np.ndarray
    known: np.ndarray
    closeness: np.ndarray
    stock: np.ndarray
    explanations: list[Explanations]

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
    def claims(self) -> Claims:
        """Each text's best class, or with several labels those that reach their own cutoffs."""
        if not self.targets.several:
            return self._claims(np.arange(len(self)), self.best)
        return self._reaching(np.array(self.targets.cutoffs, np.float32))

    @cached_property
    def upper(self) -> "Prediction":
        """The same for the parents as classes."""
        probabilities = self.targets.parent_probabilities(self.probabilities)
        return Prediction(
            self.targets.upper, probabilities, self.known, self.closeness, self.stock, []
        )

    @cached_property
    def parent_claims(self) -> tuple[Claims, np.ndarray]:
        """The parents that could stand alone, and the sureness of each one's rival label."""
        upper, labels = self.upper, self.claims
        if not self.targets.several:
            return upper.claims, labels.sureness
        claims, by_label = upper._reaching(0.5), np.zeros(upper.probabilities.shape, np.float32)
        places = labels.texts, self.targets.parent_codes[labels.classes]
        np.maximum.at(by_label, places, labels.sureness)
        return claims, by_label[claims.texts, claims.classes]

    def judged(self, claims: Claims) -> np.ndarray:
        """Which of the claims a pile is judged by."""
        return (self.known & ~self.stock)[claims.texts]

    def labels(self, cutoff: Cutoff | None) -> Claims:
        """The accepted claims. Without a cutoff, those are all that are for known texts."""
        cutoff = cutoff or Cutoff()
        return self.claims.take(self._verdicts(self.claims, cutoff) == Decision.ACCEPTED)

    def parents(self, cutoff: Cutoff | None) -> Claims:
        """The accepted labels' parents, and under a cutoff any other that is sure enough."""
        labels, given = self.labels(cutoff), np.zeros(self.upper.probabilities.shape, bool)
        if cutoff and (cutoff.precision or cutoff.confidence):
            claims, own = self.parent_claims[0], cutoff._replace(sureness=cutoff.parent_sureness)
            alone = claims.take(self._verdicts(claims, own) == Decision.ACCEPTED)
            given[alone.texts, alone.classes] = True
        if not self.targets.several:
            given[labels.texts] = False
        given[labels.texts, self.targets.parent_codes[labels.classes]] = True
        return self.upper._claims(*np.nonzero(given))

    def decisions(self, cutoff: Cutoff | None) -> np.ndarray:
        """A `Decision` per text."""
        decisions = np.where(self.known, Decision.NONE_APPLIES, Decision.NOTHING_KNOWN)
        np.minimum.at(decisions, self.claims.texts, self._verdicts(self.claims, cutoff or Cutoff()))
        if self.targets.parents:
            texts = self.parents(cutoff).texts
            decisions[texts[decisions[texts] != Decision.ACCEPTED]] = Decision.PARENT_ONLY
        return decisions

    def accepted(self, cutoff: Cutoff | None) -> np.ndarray:
        """Which texts get a label."""
        return self.decisions(cutoff) == Decision.ACCEPTED

    def guesses(self) -> np.ndarray:
        """One label for every text, for callers that must have one: at worst the commonest."""
        return self.targets.labels[self.best]

    def answers(self, claims: Claims) -> Any:
        """An array of each text's label or None; or with several labels, a list for each text."""
        labels = self.targets.labels[claims.classes]
        if self.targets.several:
            return claims.by_text(labels.tolist(), len(self))
        answers = np.full(len(self), None)
        answers[claims.texts] = labels
        return answers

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
        names = np.array(self.targets.names, object)[order]
        probabilities = np.take_along_axis(self.probabilities, order, axis=1).astype(float)
        names[~self.known], probabilities[~self.known] = None, np.nan
        return names, probabilities

    def _reaching(self, cutoffs: np.ndarray | float) -> Claims:
        places = np.flatnonzero(self.probabilities >= cutoffs)
        claims = self._claims(*np.divmod(places, self.probabilities.shape[1]))
        return claims.take(self.known[claims.texts])

    def _claims(self, texts: np.ndarray, classes: np.ndarray) -> Claims:
        confidence = self.probabilities[texts, classes]
        claims = Claims(texts, classes, confidence, confidence * self.closeness[texts])
        if not self.targets.several:
            return claims
        return claims.take(np.argsort(2 * texts - confidence.astype(float), kind="stable"))

    def _verdicts(self, claims: Claims, cutoff: Cutoff) -> np.ndarray:
        least = np.where(self.stock[claims.texts], cutoff.precision, cutoff.sureness)
        failings = {
            Decision.NOTHING_KNOWN: ~self.known[claims.texts],
            Decision.TOO_UNSURE: claims.confidence < np.maximum(least, cutoff.confidence),
            Decision.TOO_UNLIKE_TRAINING: claims.sureness < least,
        }
        return np.select(list(failings.values()), list(failings), Decision.ACCEPTED)


def joined(parts: list[Prediction]) -> Prediction:
    """One prediction for the texts of all, in order."""
    if len(parts) == 1:
        return parts[0]
    arrays = {
        name: np.concatenate([getattr(part, name) for part in parts])
        for name in ("probabilities", "known", "closeness", "stock")
    }
    explanations = [why for part in parts for why in part.explanations]
    return Prediction(targets=parts[0].targets, explanations=explanations, **arrays)
