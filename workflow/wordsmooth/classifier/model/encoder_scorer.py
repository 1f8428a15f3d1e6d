"""Class scores from an encoder's embeddings."""

from dataclasses import dataclass

import numpy as np

from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.model.scorers import Batch, Scores

# The kernel's inverse width. A model file does not record it, so it must never change.
_SHARPNESS = 2.0
_ROWS_AT_ONCE = 4096


def kernel(embeddings: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """The Gaussian kernel of unit vectors. Shape (embeddings, landmarks)."""
    return np.exp(_SHARPNESS * (embeddings @ landmarks.T - 1))


def placed(layers: np.ndarray, centre: np.ndarray, scales: np.ndarray | None) -> np.ndarray:
    """Points of unit length. Dimensions past the `scales` are not used."""
    if scales is None:
        return unit_rows(layers - centre)
    return unit_rows((layers[:, : len(scales)] - centre) * scales)


def blocks(rows: np.ndarray) -> list[np.ndarray]:
    """`rows` in pieces small enough for a kernel matrix."""
    return np.array_split(rows, 1 + len(rows) // _ROWS_AT_ONCE)


@dataclass(frozen=True)
class EncoderScorer:
    """A kernel on `landmarks`, after the embeddings are moved to their `centre`.

    Any inner layers stand beside the embedding, and `scales` weighs each dimension of them all.

    `weights` has shape (landmarks + 1, classes), with the intercepts last. Any `linear` part has
    shape (size, classes).
    """

    source: EncoderSource
    centre: np.ndarray
    landmarks: np.ndarray
    weights: np.ndarray
    linear: np.ndarray | None = None
    scales: np.ndarray | None = None

    def of_points(self, points: np.ndarray) -> np.ndarray:
        """From centred embeddings of unit length, to shape (points, classes)."""
        scores = np.vstack([kernel(b, self.landmarks) @ self.weights[:-1] for b in blocks(points)])
        return scores + self.weights[-1] + (0 if self.linear is None else points @ self.linear)

    def score(self, batch: Batch) -> Scores:
        encoder = load_encoder(self.source)
        layers = np.hstack(encoder.encode_layers(batch.texts, batch.jobs))
        values = self.of_points(placed(layers, self.centre, self.scales))
        return Scores(values, np.array(list(map(encoder.knows, batch.texts))), self.weights[-1])
