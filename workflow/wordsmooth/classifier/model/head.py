"""Class scores from an encoder's embeddings: a kernel on landmark texts."""

from dataclasses import dataclass

import numpy as np

from wordsmooth.classifier.model.encoder import EncoderSource

_SHARPNESS = 2.0
_ROWS_AT_ONCE = 4096


def kernel(embeddings: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """The Gaussian kernel of unit vectors. Shape (embeddings, landmarks)."""
    return np.exp(_SHARPNESS * (embeddings @ landmarks.T - 1))


def blocks(rows: np.ndarray) -> list[np.ndarray]:
    """`rows` in pieces small enough for a kernel matrix."""
    return np.array_split(rows, 1 + len(rows) // _ROWS_AT_ONCE)


@dataclass(frozen=True)
class EncoderHead:
    """`weights` has shape (landmarks + 1, classes), with the intercepts last.

    Only a model of format 1 can also have a `linear` part, of shape (size, classes).
    """

    source: EncoderSource
    landmarks: np.ndarray
    weights: np.ndarray
    linear: np.ndarray | None = None

    def scores(self, embeddings: np.ndarray) -> np.ndarray:
        """Shape (embeddings, classes)."""
        parts = [kernel(block, self.landmarks) @ self.weights[:-1] for block in blocks(embeddings)]
        scores = np.vstack(parts) + self.weights[-1]
        return scores if self.linear is None else scores + embeddings @ self.linear
