"""Score texts by the names of the classes, adapted to the pile and to any labelled rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import expit, ndtri, softmax

from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.encoder_scorer import kernel
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.classifier.views.text_map import TextMap, map_texts

# The classes' centres have settled after this many rounds.
ADAPTING_ROUNDS = 6
# The inverse temperature of the softmax over standardised scores.
SHARPNESS = 3.0
# The part of a class's score that stays with its name. The rest goes to its centre.
WEIGHT_OF_THE_NAMES = 0.35
# The usual number of labels to a survey's answer. A further label needs a score that rare.
LABELS_TO_A_TEXT = 1.3


@dataclass(frozen=True)
class NameMap:
    """The texts at the `rows` of a map are names, each of one of the `classes` of a `task`."""

    texts: TextMap
    rows: range
    classes: np.ndarray
    task: Task

    @cached_property
    def _are_texts(self) -> np.ndarray:
        return ~np.isin(np.arange(len(self.texts.points)), self.rows)

    @cached_property
    def nearest(self) -> np.ndarray:
        """How near each text is to each class's nearest name. Shape (texts, classes)."""
        points = self.texts.points
        cosines = self._standardised(points @ points[self.rows].T)
        best = np.full((len(self.task.classes), len(points)), -np.inf, np.float32)
        np.maximum.at(best, self.classes, cosines.T)
        return np.where(np.isfinite(best), best, 0).T

    def chances(self, rows: np.ndarray, truth: sparse.csr_array) -> np.ndarray:
        """Rough probabilities for every text, given the labelled `rows`: (texts, classes).

        In rounds, each class's centre moves from its name to the texts that it attracts. A kernel
        ridge regression then fits what that gets wrong on the labelled rows.
        """
        rows, truth = rows[real := self._are_texts[rows]], truth[real].toarray()
        points, scores = self.texts.smoothed, self.nearest
        trust = WEIGHT_OF_THE_NAMES
        for _ in range(ADAPTING_ROUNDS):
            attracted = self._shared_out(self._with_neighbours(scores))
            attracted[self.rows] = 0
            attracted[rows] = defaults.WEIGHT_OF_A_LABELLED_ROW * truth
            by_centres = self._standardised(points @ unit_rows(attracted.T @ points).T)
            scores = trust * self.nearest + (1 - trust) * by_centres
        chances = self._shared_out(self._with_neighbours(scores))
        if len(rows):
            rows, truth = (some[: defaults.SAMPLE_ROWS] for some in (rows, truth))
            near = kernel(points, points[rows])
            ridge = defaults.KERNEL_RIDGE * np.eye(len(rows), dtype=np.float32)
            chances += near @ np.linalg.solve(near[rows] + ridge, truth - chances[rows])
            chances = self._with_neighbours(chances)
        return chances

    def _standardised(self, cosines: np.ndarray) -> np.ndarray:
        """Some names are near every text, so each is measured against its own mean."""
        own = cosines[self._are_texts] if self._are_texts.any() else cosines
        spread = own.std(axis=0)
        return (cosines - own.mean(axis=0)) / ((spread + spread.mean()) / 2 + 1e-6)

    def _with_neighbours(self, scores: np.ndarray) -> np.ndarray:
        return (scores + self.texts.neighbours @ scores) / 2

    def _shared_out(self, scores: np.ndarray) -> np.ndarray:
        """The best class takes most. With several labels, so does any that stands out."""
        best = softmax(SHARPNESS * scores, axis=1)
        if not self.task.multilabel:
            return best
        bar = float(ndtri(1 - min(LABELS_TO_A_TEXT / scores.shape[1], 0.5)))
        return np.maximum(best, expit(2 * SHARPNESS * (scores - bar)))


def mapped_names(
    texts: list[str],
    start: int,
    classes: np.ndarray,
    task: Task,
    embeddings: np.ndarray | None,
    seed: int,
    jobs: int,
) -> NameMap:
    """The texts from `start` on are the names of these `classes`, and then come any others."""
    rows = range(start, start + len(classes))
    return NameMap(map_texts(texts, embeddings, rows, seed, jobs), rows, classes, task)
