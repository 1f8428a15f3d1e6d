"""What a view is, and what it learns from."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import presence, scale_columns, scale_rows
from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.encoder_scorer import blocks
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.classifier.views.encoder_space import EncoderSpace
from wordsmooth.classifier.views.named import NameMap
from wordsmooth.classifier.views.spaces import PieceSpace, Space, WordSpace


class Names(NamedTuple):
    """Each row has one of the `places` on a `map`. The `given` rows owe no label to the names."""

    map: NameMap
    places: np.ndarray
    given: np.ndarray


@dataclass(frozen=True)
class ViewFeatures:
    """All that is learned of the training texts without their labels.

    The labelled texts are the first rows of each space, and `unlabelled` are the other rows.
    `weights` says how much each labelled row counts, and `label_counts` how many labels it has.
    With `names`, the last labelled rows are the classes' names.
    """

    words: WordSpace
    pieces: PieceSpace | None
    encoded: EncoderSpace | None
    weights: np.ndarray
    label_counts: np.ndarray
    unlabelled: np.ndarray
    task: Task
    seed: int
    names: Names | None = None

    @property
    def classes(self) -> int:
        return len(self.task.classes)


@dataclass(frozen=True)
class TrainingFold:
    """The rows to fit, with the weight of each. `truth` marks their classes: (rows, classes).

    `votes`, of shape (unlabelled rows, classes), is what the teaching views have said so far.
    """

    rows: np.ndarray
    truth: sparse.csr_array
    weights: np.ndarray
    votes: np.ndarray

    def among(self, rows: np.ndarray) -> "TrainingFold":
        """Only with those of the labelled `rows` that this mask marks."""
        kept = np.flatnonzero(rows[self.rows])
        return TrainingFold(self.rows[kept], self.truth[kept], self.weights[kept], self.votes)

    @property
    def weighed(self) -> sparse.csr_array:
        """Each row's weight in the columns of its classes."""
        return scale_rows(self.truth, self.weights)

    @property
    def sizes(self) -> np.ndarray:
        """Each class's total weight."""
        return self.weights @ self.truth


class View(ABC):
    """A model whose weights are linear in its `space`, so that views of one space add up."""

    name: ClassVar[str]
    # The kind of task that it serves.
    serves: ClassVar[type] = Task
    # The mix is drawn to these proportions. At 0, a view gets only what validation gives it.
    prior_weight: ClassVar[float] = 1.0
    # How much its vote on the unlabelled texts counts.
    vote: ClassVar[float] = 0.0
    reads_votes: ClassVar[bool] = False
    # Whether a score means something only beside the same text's other scores.
    relative: ClassVar[bool] = False
    # Whether it knows only English, and so may do harm in another language.
    english: ClassVar[bool] = False
    # A slow view is in no mix with the others. It only votes, or is asked if they are unsure.
    slow: ClassVar[bool] = False

    def __init__(self, features: ViewFeatures) -> None:
        self.features = features

    @classmethod
    def applies(cls, features: ViewFeatures) -> bool:
        return isinstance(features.task, cls.serves)

    @property
    def space(self) -> Space:
        return self.features.words

    @abstractmethod
    def fit(self, fold: TrainingFold) -> np.ndarray:
        """New weights, of shape (the space's features, classes)."""

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Shape (rows, classes)."""
        return self.space.scores(rows, weights)


def per_class(matrix: sparse.csr_array, fold: TrainingFold) -> sparse.csr_array:
    """Each column's sum over each class's rows. Shape (columns, classes)."""
    return sparse.csr_array((fold.weighed.T.tocsr() @ matrix[fold.rows]).T)


def ngram_counts(features: ViewFeatures, fold: TrainingFold) -> sparse.csr_array:
    """How many words of each class's texts hold each n-gram. Shape (n-grams, classes)."""
    design = features.words.design
    by_word = per_class(presence(design.words), fold)
    return presence(design.parts).T.tocsr() @ by_word


def log_lift(counts: sparse.csr_array) -> sparse.csr_array:
    """log P(class | feature) / P(class), plus a constant per feature."""
    mass = counts.sum(axis=0) + 1
    lift = scale_columns(counts, mass.mean() / (defaults.SMOOTHING * mass))
    lift.data = np.log1p(lift.data)
    return lift


class Moments:
    """The weighted sums of the labelled rows' `points`, and of their outer products."""

    def __init__(self, points: Callable[[np.ndarray], np.ndarray], weights: np.ndarray) -> None:
        self._points, self._weights, self._rows = points, weights, np.arange(len(weights))
        self._of_all = self._scatter(self._rows)

    def scatter(self, fold: TrainingFold) -> np.ndarray:
        """Shape (size, size). To subtract the rows left out is mostly cheaper than to add."""
        if 2 * len(fold.rows) < len(self._rows):
            return self._scatter(fold.rows)
        left_out = np.ones(len(self._rows), bool)
        left_out[fold.rows] = False
        return self._of_all - self._scatter(self._rows[left_out])

    def _scatter(self, rows: np.ndarray) -> np.ndarray:
        total: np.ndarray = np.zeros(1)
        for block in blocks(rows):
            points = self._points(block)
            points *= np.sqrt(self._weights[block, None]).astype(points.dtype)
            total = total + points.T @ points
        return total
