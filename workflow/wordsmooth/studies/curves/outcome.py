"""What one method did at each size, or on the corpus's own split."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Curve:
    """`predicted` holds out-of-fold category codes in shape (sizes, texts).

    `unseen` is, for each size, the share of the baseline's test tokens that training lacks.
    """

    variant: str
    sizes: list[int]
    predicted: np.ndarray
    unconverged_fits: list[int]
    unseen: list[float]


@dataclass(frozen=True)
class OwnSplit:
    """The true and the predicted category of each text in the evaluation part."""

    variant: str
    truth: np.ndarray
    predicted: np.ndarray
