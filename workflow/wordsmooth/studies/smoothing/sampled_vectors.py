"""Word vectors from a share of the background, for the experiments that vary its size."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wordsmooth.corpora.parts import Parts
from wordsmooth.files.records import read_records
from wordsmooth.smoothing.neighbours import Neighbours
from wordsmooth.vectors.word_vectors import WordVectors


@dataclass(frozen=True)
class Sample:
    """The texts that word2vec learns from: a `share` of the background.

    `with_evaluation` adds the evaluation texts, each in the category that the background's SVM
    gives it, so that none of their labels is used. If `pooled`, all categories share one model.
    """

    share: float
    seed: int
    with_evaluation: bool = False
    pooled: bool = False

    def background(self, parts: Parts) -> np.ndarray:
        """The rows. A smaller share's are among a larger one's."""
        rows = parts.background
        return rows[np.random.default_rng(self.seed).random(len(rows)) < self.share]


def read_models(vectors: Path, neighbours: Path) -> list[tuple[WordVectors, Neighbours]]:
    """Each category's vectors and their neighbours, in the order of the categories."""
    return list(
        zip(read_records(WordVectors, vectors), read_records(Neighbours, neighbours), strict=True)
    )
