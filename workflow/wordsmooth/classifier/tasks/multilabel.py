"""Several labels to a text: each class is a yes or a no."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
import scipy

from wordsmooth.arrays.matrices import marked
from wordsmooth.classifier import defaults
from wordsmooth.classifier.tasks.logistic import (
    LARGEST_EXPONENT,
    fit_logistic,
    highest_odds,
    losses_and_errors,
    minimised,
    signs,
)
from wordsmooth.classifier.tasks.task import Calibrator, HeldOut, Places, Suspect, Task, Wording
from wordsmooth.stats.metrics import Agreement


class SigmoidCalibrator(NamedTuple):
    """A logistic regression on each label's `label_features`."""

    by_score: float
    by_excess: float
    by_count: float
    intercept: float
    highest_odds: float

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        score, excess, count = label_features(scores)
        score *= -self.by_score
        score -= self.by_excess * excess
        score -= self.by_count * count + self.intercept
        against = np.exp(score.clip(max=LARGEST_EXPONENT, out=score), out=score)
        against += 1 + 1 / self.highest_odds
        return np.reciprocal(against, out=against)

    def capped(self) -> Self:
        return self._replace(highest_odds=defaults.CAPPED_ODDS / 2)


# The penalty that draws a label's scale to 1. That of every other value is 1.
LABEL_SCALE_PULL = 10.0
# A label's F starts from that of all labels, as if it had this many more rows.
CUTOFF_PULL = 10
# A cutoff and its F depend on each other, and have settled after this many rounds.
CUTOFF_ROUNDS = 5
# A label that is never found must not be given to every text.
LOWEST_CUTOFF = 0.1


@dataclass(frozen=True)
class Multilabel(Task):
    """A text gets each class whose probability reaches its `cutoffs`, or else one half.

    If it learned from an indicator matrix of so many `columns`, its classes are their numbers, and
    it answers in kind. The classes that stand `alone` go only to a text that gets no other.
    """

    cutoffs: list[float] | None = None
    columns: int | None = None
    alone: Sequence[int] = ()

    multilabel = True
    wording = Wording("keep", "its labels", "labels", "set of labels", "recall")
    most_classes = 1000
    calibrator = SigmoidCalibrator

    def parent_probabilities(self, probabilities: np.ndarray) -> np.ndarray:
        """The labels count as independent."""
        return -np.expm1(np.log1p(-probabilities.clip(max=1 - 1e-6)) @ self._families)

    def anchored(self, scores: np.ndarray) -> np.ndarray:
        return scores

    def spread(self, scores: np.ndarray) -> float:
        """Each label has a level of its own."""
        return float(np.sqrt(scores.var(axis=0).mean()))

    def certainty(self, probabilities: np.ndarray) -> np.ndarray:
        return np.maximum(probabilities, 1 - probabilities).prod(axis=1)

    def candidates(self, probabilities: np.ndarray, known: np.ndarray) -> Places:
        places = np.flatnonzero(probabilities >= np.array(self.cutoffs or 0.5, np.float32))
        places = places[known[places // len(self.classes)]]
        texts, classes = np.divmod(places, len(self.classes))
        if not self.alone:
            return texts, classes
        spare = np.isin(classes, self.alone)
        kept = ~(spare & np.isin(texts, texts[~spare]))
        return texts[kept], classes[kept]

    def answers(self, texts: np.ndarray, classes: np.ndarray, count: int) -> Any:
        if self.columns:
            columns = np.array(self.classes)[classes]
            return marked(texts, columns, (count, self.columns)).toarray().astype(int)
        return by_text(texts, self.labels[classes].tolist(), count)

    def for_scikit_learn(self, probabilities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A column that no training row had marked has no chance."""
        if not self.columns:
            return super().for_scikit_learn(probabilities)
        widened = np.zeros((len(probabilities), self.columns), probabilities.dtype)
        widened[:, self.classes] = probabilities
        return np.arange(self.columns), widened

    def of_one_text(self, values: list[Any]) -> Any:
        return values

    def micro_f(self, scores: Agreement) -> float:
        return scores.micro_f

    def log_losses(self, scores: np.ndarray, truth: scipy.sparse.csr_array) -> np.ndarray:
        return losses_and_errors(scores, signs(truth.toarray()))[0].sum(axis=1)

    def minimise_loss(self, held: HeldOut, expected: float) -> tuple[np.ndarray, ...]:
        views, count, classes = held.scores.shape
        truth, weights = held.truth.toarray() > 0, held.weights
        rates = (weights @ truth + 0.5) / (weights @ held.taught + 1)
        levels = held.scores.sum(axis=1) / max(count, 1)
        flat = (held.scores - levels[:, None]).reshape(views, -1)
        prior = np.concatenate(
            [np.full(views, expected), np.ones(classes), np.log(rates / (1 - rates))]
        )
        pulls = np.repeat([1, LABEL_SCALE_PULL, 1], [views, classes, classes])
        # A label's values rest on its rows and a weight on all. This puts them on one footing.
        evidence = count * rates + 3
        unit = np.sqrt(
            (count + 1) / np.concatenate([np.full(views, evidence.sum()), evidence * 3, evidence])
        )
        cells, answers = weights[:, None] * held.taught, signs(truth)

        def parts(values: np.ndarray) -> list[np.ndarray]:
            return np.split(values, [views, views + classes])

        def loss(scaled: np.ndarray) -> tuple[float, np.ndarray]:
            change = scaled * unit
            by_view, scales, biases = parts((prior + change).astype(np.float32))
            summed = (by_view @ flat).reshape(count, classes)
            losses, errors = losses_and_errors(summed * scales + biases, answers)
            errors *= cells
            slopes = flat @ (errors * scales).ravel(), np.einsum("ij,ij->j", errors, summed)
            gradient = np.concatenate([*slopes, np.einsum("ij->j", errors)]) + 2 * pulls * change
            total = np.einsum("ij,ij->i", losses, cells).sum(dtype=float) + pulls @ change**2
            return total / (count + 1), unit * gradient / (count + 1)

        floors = [defaults.LEAST_SLOPE, defaults.LEAST_SLOPE, -np.inf]
        least = (np.repeat(floors, [views, classes, classes]) - prior) / unit
        found = minimised(loss, np.zeros(len(prior)), least, ftol=1e-5, maxiter=60)
        by_view, scales, biases = parts(prior + found * unit)
        return by_view, scales, biases - scales * (by_view @ levels)

    def fit_calibrator(self, scores: np.ndarray, held: HeldOut) -> Calibrator:
        columns = np.broadcast_arrays(*label_features(scores), np.float32(1), held.counts[:, None])
        *features, counts = (column[held.taught].astype(np.float32) for column in columns)
        truth = held.truth.toarray()[held.taught] > 0
        by_score, by_excess, by_count, intercept = fit_logistic(
            np.stack(features), truth, counts, (1, 1, 0, 0), rising=2
        )
        return SigmoidCalibrator(
            by_score, by_excess, by_count, intercept, highest_odds(held.counts)
        )

    def pseudo_labels(self, votes: np.ndarray, rates: np.ndarray) -> scipy.sparse.csr_array:
        """Each label goes to the rows that most favour it, in the share that it has."""
        others = np.rint(len(votes) * (1 - rates)).astype(int)
        highest_other = np.sort(votes, axis=0)[(others - 1).clip(0), np.arange(len(rates))]
        return scipy.sparse.csr_array(votes > highest_other, dtype=np.float32)

    def suspects(
        self, probabilities: np.ndarray, truth: scipy.sparse.csr_array, rates: np.ndarray
    ) -> list[Suspect]:
        """The rows that lack a label, or have one too many."""
        has = truth.toarray() > 0
        wrong, usually = np.abs(has - probabilities), np.abs(has - rates.astype(np.float32))
        for_it, against = (1 - wrong) * usually, wrong * (1 - usually)
        doubted = (wrong > 0.5) & (against >= defaults.EVIDENCE_AGAINST_A_LABEL * for_it)
        # Any one label is unlikely, so against one that is there, only the text's evidence counts.
        doubt = np.where(has, against / (for_it + against + 1e-12), wrong) * doubted
        confidence, instead = doubt.max(axis=1, initial=0), has ^ doubted
        rows = np.argsort(-confidence, kind="stable")[: np.count_nonzero(confidence)].tolist()
        return [
            Suspect(r, tuple(np.flatnonzero(instead[r]).tolist()), float(confidence[r]))
            for r in rows
        ]

    def tuned(self, probabilities: np.ndarray, held: HeldOut, balanced: bool) -> Self:
        """With calibrated probabilities, the cutoff that gives the best F is half of that F.

        That holds for all labels at once and for each alone, and a label's cutoff is halfway
        between the two. `balanced` takes each label's own, and so does a label that was learned
        from fewer rows than the others. A search would chase a rare one's luck.
        """
        truth, weights, pull = held.truth.toarray() > 0, held.weights, CUTOFF_PULL

        def settled(start: np.ndarray, axis: int | None) -> np.ndarray:
            cutoffs = start
            for _ in range(CUTOFF_ROUNDS):
                given = (probabilities >= cutoffs) & held.taught
                hits, total = weights @ (given & truth), weights @ truth + weights @ given
                cutoffs = (hits[None].sum(axis) + pull * start) / (total[None].sum(axis) + pull)
            return cutoffs

        shared = settled(np.array(0.5), axis=None)
        own = settled(shared, axis=0)
        cutoffs = np.where(balanced | ~held.taught.all(axis=0), own, (own + shared) / 2).clip(
            LOWEST_CUTOFF
        )
        return replace(self, cutoffs=cutoffs.round(4).tolist())


def by_text(texts: np.ndarray, values: list[Any], count: int) -> list[list[Any]]:
    """A list for each of `count` texts, from a value for each entry of the sorted `texts`."""
    bounds = texts.searchsorted(np.arange(count + 1)).tolist()
    return [values[start:end] for start, end in pairwise(bounds)]


def label_features(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The scores up to 0, their excess over 0, and the log of a text's expected labels.

    More words for a label soon add little, and labels compete: few texts have none or many.
    """
    scores = scores.clip(-LARGEST_EXPONENT, LARGEST_EXPONENT).astype(np.float32, copy=False)
    count = np.einsum("ij->i", np.reciprocal(np.exp(-scores) + 1))
    excess = np.maximum(scores, 0)
    scores -= excess
    return scores, excess, np.log(count + np.float32(0.01))[:, None]
