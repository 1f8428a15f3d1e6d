"""What is found for one part of a pile, in a column for each class and then for each parent."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wordsmooth.classifier.data.pile import Part
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.stats.shares import Interval, Noise, Z, sampling_noise, wilson


@dataclass(frozen=True)
class Measured:
    """`own` is for the part's own rows, and `wider` for a population that they are a sample of.

    Groups are compared by their `signal`, whose `noises` leave out the errors that all groups
    share.
    What cannot be told is NaN. It rests on so many `checked` texts.
    """

    own: Interval
    wider: Interval
    signal: np.ndarray
    noises: tuple[Noise, ...]
    checked: int = 0


def columns_of(prediction: Prediction, task: Task) -> np.ndarray:
    """The probabilities of the classes of `task`, then of its parents. A new one has none."""

    def widened(level: Prediction, classes: list[Any]) -> np.ndarray:
        return np.pad(level.probabilities, ((0, 0), (0, len(classes) - len(level.task.classes))))

    columns = [widened(prediction, task.classes)]
    if task.parents:
        columns.append(widened(prediction.upper, task.upper.classes))
    return np.hstack(columns)


def weighted_sum(weights: np.ndarray, values: np.ndarray) -> np.ndarray:
    """In double precision, without a copy of the values."""
    return np.einsum("i,ij->j", weights, values)


def of_the_pile(part: Part, values: np.ndarray) -> Interval:
    """The mean of a value for each of its texts, which is exact unless only a sample was read."""
    mean = weighted_sum(part.weights, values)
    variance = (
        (weighted_sum(part.weights, values**2) - mean**2).clip(0) if part.unread else 0 * mean
    )
    return Interval(mean, *[Z * np.sqrt(variance * part.unread)] * 2)


def for_a_population(found: Interval, part: Part, by_squares: np.ndarray) -> tuple[Interval, Noise]:
    """`by_squares` is what the share would be under the squares of the weights."""
    noise = sampling_noise(found.share, by_squares, part.squares.sum(), part.rows)
    return found.widened(*wilson(found.share, noise.factor)), noise
