"""Class scores from an encoder's embeddings: a linear part, and a kernel on landmark texts."""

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


def head_scores(embeddings: np.ndarray, landmarks: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """`weights` has shape (landmarks + size + 1, classes), with the intercepts last.

    Training leaves the linear part at zero, but model files of format 1 can have one.
    """
    by_kernel, linear = weights[: len(landmarks)], weights[len(landmarks) : -1]
    scores = [kernel(block, landmarks) @ by_kernel + block @ linear for block in blocks(embeddings)]
    return np.vstack(scores) + weights[-1]


@dataclass(frozen=True)
class EncoderHead:
    source: EncoderSource
    landmarks: np.ndarray
    weights: np.ndarray
