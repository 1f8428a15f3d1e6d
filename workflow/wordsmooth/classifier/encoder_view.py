"""The view of an encoder's embeddings. It returns weights for `head_scores`."""

import numpy as np
from scipy.linalg import solve

from wordsmooth.classifier.encoder_head import blocks, head_scores, kernel
from wordsmooth.matrices import one_hot

_MOST_LANDMARKS = 4000
_RIDGE = 0.5
_JITTER = 1e-3  # copies among the landmarks would make the system singular


class EncoderView:
    def __init__(self, embeddings: np.ndarray, classes: int, seed: int) -> None:
        self.embeddings, self.classes = embeddings, classes
        order = np.random.default_rng(seed).permutation(len(embeddings))
        self.landmarks = embeddings[order[:_MOST_LANDMARKS]]
        self._everything = self._gram(np.arange(len(embeddings)))

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return head_scores(self.embeddings[rows], self.landmarks, weights)

    def fit(self, rows: np.ndarray, truth: np.ndarray) -> np.ndarray:
        """Kernel ridge regression on the landmarks (Nyström)."""
        # Subtracting the rows left out is far cheaper than summing the rows trained on.
        gram = self._everything - self._gram(np.setdiff1d(np.arange(len(self.embeddings)), rows))
        gram += _RIDGE * kernel(self.landmarks, self.landmarks)
        gram[np.diag_indices_from(gram)] += _JITTER
        targets = one_hot(truth, self.classes)
        moments = sum(
            kernel(self.embeddings[rows[block]], self.landmarks).T.astype(float) @ targets[block]
            for block in blocks(np.arange(len(rows)))
        )
        weights = solve(gram, moments, assume_a="pos").astype(np.float32)
        return np.pad(weights, ((0, self.embeddings.shape[1] + 1), (0, 0)))

    def _gram(self, rows: np.ndarray) -> np.ndarray:
        total = np.zeros((len(self.landmarks),) * 2)
        for block in blocks(rows):
            features = kernel(self.embeddings[block], self.landmarks).astype(float)
            total += features.T @ features
        return total
