"""Class scores from an encoder's embeddings."""

from dataclasses import dataclass

import numpy as np

from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.model.scorers import Batch, Scores

_SHARPNESS = 2.0
_ROWS_AT_ONCE = 4096


def kernel(embeddings: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """The Gaussian kernel of unit vectors. Shape (embeddings, landmarks)."""
    return np.exp(_SHARPNESS * (embeddings @ landmarks.T - 1))


def blocks(rows: np.ndarray) -> list[np.ndarray]:
    """`rows` in pieces small enough for a kernel matrix."""
    return np.array_split(rows, 1 + len(rows) // _ROWS_AT_ONCE)


def kernel_scores(points: np.ndarray, landmarks: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """`weights` has shape (landmarks + 1, classes), with the intercepts last."""
    return np.vstack([kernel(b, landmarks) @ weights[:-1] for b in blocks(points)]) + weights[-1]


@dataclass(frozen=True)
class EncoderScorer:
    """A kernel on `landmarks`, after the embeddings are moved to their `centre`.

    Only a model of format 1 can also have a `linear` part, of shape (size, classes).
    """

    source: EncoderSource
    centre: np.ndarray
    landmarks: np.ndarray
    weights: np.ndarray
    linear: np.ndarray | None = None

    def of_embeddings(self, embeddings: np.ndarray) -> np.ndarray:
        """Shape (embeddings, classes)."""
        scores = kernel_scores(unit_rows(embeddings - self.centre), self.landmarks, self.weights)
        return scores if self.linear is None else scores + embeddings @ self.linear

    def score(self, batch: Batch) -> Scores:
        encoder = load_encoder(self.source)
        values = self.of_embeddings(encoder.encode(batch.texts, batch.jobs))
        return Scores(values, np.array(list(map(encoder.knows, batch.texts))), self.weights[-1])
