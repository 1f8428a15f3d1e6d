"""The features that an encoder gives: its layers, weighed, and their likeness to some landmarks."""

from hashlib import sha256

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.encoder import EncoderSource
from wordsmooth.classifier.model.encoder_scorer import EncoderScorer, blocks, kernel, placed

_LEADERS_AT_ONCE = 512


class EncoderSpace:
    """Each text's embedding, and its likeness to some landmarks.

    Encoders differ in how far apart they put any two texts. Centred, one kernel width serves all.
    No landmark is a text, since its embedding would give its gist away.
    """

    def __init__(
        self, source: EncoderSource, layers: list[np.ndarray], truth: sparse.csr_array, seed: int
    ) -> None:
        """The first rows of the `layers` are labelled, with these marks."""
        labelled = truth.shape[0]
        self.source, self.scales = source, _layer_scales(layers, truth, seed)
        together = np.hstack(layers)[:, : len(self.scales)]
        self.centre = together[:labelled].mean(axis=0)
        self.points = placed(together, self.centre, self.scales)
        order = np.random.default_rng(seed).permutation(labelled)
        self.landmarks = _landmarks(self.points[order[: defaults.MOST_TEXTS_TO_GROUP]])

    def features(self, rows: np.ndarray) -> np.ndarray:
        """Shape (rows, landmarks + size)."""
        points = self.points[rows]
        return np.hstack([kernel(points, self.landmarks), defaults.LINEAR_WEIGHT * points])

    def scores(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return self.scorer(weights).of_points(self.points[rows])

    def scorer(self, weights: np.ndarray) -> EncoderScorer:
        by_kernel, linear, biases = np.split(weights, [len(self.landmarks), -1])
        by_kernel, linear = np.vstack([by_kernel, biases]), defaults.LINEAR_WEIGHT * linear
        return EncoderScorer(
            self.source, self.centre, self.landmarks, by_kernel, linear, self.scales
        )


def _layer_scales(layers: list[np.ndarray], truth: sparse.csr_array, seed: int) -> np.ndarray:
    """Each layer at the same spread, and the inner ones at the weight that validates best.

    That is by a kernel ridge regression's leave-one-out error, which has a closed form.
    """
    rows = np.random.default_rng(seed).permutation(truth.shape[0])[: defaults.ROWS_TO_WEIGH_LAYERS]
    centred, marks = (
        [layer[rows] - layer[rows].mean(axis=0) for layer in layers],
        truth[rows].toarray(),
    )
    own = [np.full(c.shape[1], 1 / (np.linalg.norm(c) / len(c) ** 0.5 + 1e-6)) for c in centred]

    def scales(weight: float) -> np.ndarray:
        return np.hstack(
            [own[0], *(weight * inner for inner in own[1:] if weight)], dtype=np.float32
        )

    def error(weight: float) -> float:
        points = placed(np.hstack(centred), np.zeros(1, np.float32), scales(weight))
        ridge = defaults.KERNEL_RIDGE * np.eye(len(points), dtype=np.float32)
        inverse = np.linalg.inv(kernel(points, points) + ridge)
        return float(np.sum((inverse @ marks / inverse.diagonal()[:, None]) ** 2))

    return scales(min(defaults.INNER_WEIGHTS, key=error) if len(layers) > 1 else 0)


def _landmarks(points: np.ndarray) -> np.ndarray:
    """Made-up points with the mean and spread of each group of neighbours, and near no real one.

    Each is a random mix of its group. Only someone who has the texts could work out the mix.
    """
    groups = points[_groups(points, size := min(defaults.TEXTS_IN_A_GROUP, len(points)))]
    rng = np.random.default_rng(int.from_bytes(sha256(points.tobytes()).digest()))
    each = min(defaults.LANDMARKS_PER_TEXT * size, defaults.MOST_LANDMARKS // len(groups))
    turns = rng.normal(size=(len(groups), each, size)).astype(np.float32)
    turns -= turns.mean(axis=2, keepdims=True)
    turns *= np.float32(1 - 1 / size) ** 0.5 / np.linalg.norm(turns, axis=2, keepdims=True)
    made = unit_rows(((turns + 1 / size) @ groups).reshape(-1, points.shape[1]))
    nearest = np.concatenate(
        [(made[rows] @ points.T).max(1) for rows in blocks(np.arange(len(made)))]
    )
    return made[nearest < defaults.TOO_NEAR_A_TEXT]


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
