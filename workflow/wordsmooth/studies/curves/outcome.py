"""What one variant did at each size."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Curve:
    """`predicted` holds out-of-fold category codes in shape (sizes, texts)."""

    variant: str
    sizes: list[int]
    predicted: np.ndarray
    unconverged_fits: list[int]
