"""The features that an encoder gives: its layers, weighed, and their likeness to some landmarks."""

from hashlib import sha256

import numpy as np

from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier.model.encoder import EncoderSource
from wordsmooth.classifier.model.encoder_scorer import EncoderScorer, blocks, kernel, placed

_LEADERS_AT_ONCE = 512
# The weight of the embedding itself, beside its likeness to the landmarks.
LINEAR_WEIGHT = 0.5
# Landmarks are made from at most this many texts, so that each group has a few.
MOST_TEXTS_TO_GROUP = 8000


class EncoderSpace:
    """Each text's embedding, and its likeness to some landmarks.

    Encoders differ in how far apart they put any two texts. Centred, one kernel width serves all.
    No landmark is a text, since its embedding would give its gist away.
    """

    def __init__(
        self, source: EncoderSource, layers: list[np.ndarray], labelled: int, seed: int
    ) -> None:
        """The first rows of the `layers` are `labelled`."""
        self.source, self.scales = source, _layer_scales([layer[:labelled] for layer in layers])
        together = np.hstack(layers)
        self.centre = together[:labelled].mean(axis=0)
        self.points = placed(together, self.centre, self.scales)
        order = np.random.default_rng(seed).permutation(labelled)
        self.landmarks = _landmarks(self.points[order[:MOST_TEXTS_TO_GROUP]])

    def features(self, rows: np.ndarray) -> np.ndarray:
        """Shape (rows, landmarks + size), in the double precision that solving for them needs."""
        points = self.points[rows]
        return np.hstack([kernel(points, self.landmarks), LINEAR_WEIGHT * points], dtype=float)

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return self.scorer(weights).of_points(self.points[rows])

    def scorer(self, weights: np.ndarray) -> EncoderScorer:
        by_kernel, linear, biases = np.split(weights, [len(self.landmarks), -1])
        by_kernel, linear = np.vstack([by_kernel, biases]), LINEAR_WEIGHT * linear
        return EncoderScorer(
            self.source, self.centre, self.landmarks, by_kernel, linear, self.scales
        )


# The weight of each inner layer beside the embedding. They help with wording, and hurt rare terms.
INNER_WEIGHT = 0.5


def _layer_scales(layers: list[np.ndarray]) -> np.ndarray:
    """A factor for each dimension, which brings each layer to one spread and then weighs it."""
    weights = [1.0] + [INNER_WEIGHT] * (len(layers) - 1)
    scales = [
        np.full(layer.shape[1], weight / (np.sqrt(layer.var(axis=0).sum()) + 1e-6))
        for layer, weight in zip(layers, weights, strict=True)
    ]
    return np.hstack(scales, dtype=np.float32)


# A landmark mixes this many texts. With fewer, it would lie too near a single one.
TEXTS_IN_A_GROUP = 8
# Landmarks for each text, and in all. Fitting takes time by their cube.
LANDMARKS_PER_TEXT, MOST_LANDMARKS = 3, 3000
# The cosine of a paraphrase to its text. No landmark may be nearer to one.
TOO_NEAR_A_TEXT = 0.92


def _landmarks(points: np.ndarray) -> np.ndarray:
    """Made-up points with the mean and spread of each group of neighbours, and near no real one.

    Each is a random mix of its group. Only someone who has the texts could work out the mix.
    """
    groups = points[_groups(points, size := min(TEXTS_IN_A_GROUP, len(points)))]
    rng = np.random.default_rng(int.from_bytes(sha256(points.tobytes()).digest()))
    each = min(LANDMARKS_PER_TEXT * size, MOST_LANDMARKS // len(groups))
    turns = rng.normal(size=(len(groups), each, size)).astype(np.float32)
    turns -= turns.mean(axis=2, keepdims=True)
    turns *= np.float32(1 - 1 / size) ** 0.5 / np.linalg.norm(turns, axis=2, keepdims=True)
    made = unit_rows(((turns + 1 / size) @ groups).reshape(-1, points.shape[1]))
    nearest = np.concatenate(
        [(made[rows] @ points.T).max(1) for rows in blocks(np.arange(len(made)))]
    )
    return made[nearest < TOO_NEAR_A_TEXT]


def _groups(points: np.ndarray, size: int) -> np.ndarray:
    """Each point in turn takes its nearest free neighbours. No point is in two groups."""
    free, groups = np.ones(len(points), bool), []
    for block in np.array_split(np.arange(len(points)), 1 + len(points) // _LEADERS_AT_ONCE):
        leaders = block[free[block]]
        for leader, cosines in zip(leaders, points[leaders] @ points.T, strict=True):
            if free[leader] and free.sum() >= size:
                groups.append(np.argpartition(np.where(free, -cosines, np.inf), size - 1)[:size])
                free[groups[-1]] = False
    return np.array(groups)
