"""Train on some rows and predict others."""

from collections.abc import Callable, Sequence

import numpy as np

# The rows to train on, and the rows to predict.
Split = tuple[np.ndarray, np.ndarray]
# From the two halves of a split to the predictions, and whether the fit converged.
Learner = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, bool]]


def sample_rows(count: int, most: int | None, seed: int) -> np.ndarray:
    """All of `count` rows, or a seeded sample of them if there are too many; in order."""
    return np.sort(np.random.default_rng(seed).permutation(count)[:most])


def training_rows(allowed: np.ndarray, most: int | None, seed: int) -> np.ndarray:
    """The rows of the mask `allowed`, or a seeded sample of them if there are too many."""
    rows = np.flatnonzero(allowed)
    return rows[sample_rows(len(rows), most, seed)]


def predict_splits(
    learner: Learner, truth: np.ndarray, splits: Sequence[Split]
) -> tuple[list[np.ndarray], int]:
    """Return each split's predictions, and the number of fits that did not converge."""
    predictions, unconverged = [], 0
    for train, test in splits:
        if np.ptp(truth[train]) == 0:  # a small sample can hold a single category
            predictions.append(np.full(len(test), truth[train[0]]))
            continue
        prediction, converged = learner(train, test)
        predictions.append(prediction)
        unconverged += not converged
    return predictions, unconverged
