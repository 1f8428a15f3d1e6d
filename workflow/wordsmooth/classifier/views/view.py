"""What a view is, and what it learns from."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import sparse

from wordsmooth.classifier.model.targets import Targets
from wordsmooth.classifier.views.spaces import EncoderSpace, PieceSpace, Space, WordSpace
from wordsmooth.matrices import scale_rows


@dataclass(frozen=True)
class Material:
    """All that is learned of the training texts without their labels.

    The labelled texts are the first rows of each space, and `unlabelled` are the other rows.
    `weights` says how much each labelled row counts, and `label_counts` how many labels it has.
    """

    words: WordSpace
    pieces: PieceSpace | None
    encoded: EncoderSpace | None
    weights: np.ndarray
    label_counts: np.ndarray
    unlabelled: np.ndarray
    targets: Targets
    seed: int

    @property
    def classes(self) -> int:
        return len(self.targets.classes)


@dataclass(frozen=True)
class Lesson:
    """The rows to fit, with the weight of each. `truth` marks their classes: (rows, classes).

    `votes`, of shape (unlabelled rows, classes), is what the teaching views have said so far.
    """

    rows: np.ndarray
    truth: sparse.csr_array
    weights: np.ndarray
    votes: np.ndarray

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
    # The mix is drawn to these proportions. At 0, a view gets only what validation gives it.
    share: float = 0.2
    # How much its vote on the unlabelled texts counts.
    vote: ClassVar[float] = 0.0
    reads_votes: ClassVar[bool] = False
    # Whether a score means something only beside the same text's other scores.
    relative: ClassVar[bool] = False
    # Whether it is dropped where validation does better without it.
    optional: ClassVar[bool] = False
    # A slow view is in no mix with the others. It either only votes, or is asked where they doubt.
    slow: ClassVar[bool] = False

    def __init__(self, material: Material) -> None:
        self.material = material

    @classmethod
    def applies(cls, material: Material) -> bool:
        return True

    @property
    def space(self) -> Space:
        return self.material.words

    @abstractmethod
    def fit(self, lesson: Lesson) -> np.ndarray:
        """New weights, of shape (the space's features, classes)."""

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Shape (rows, classes)."""
        return self.space.scores(rows, weights)
