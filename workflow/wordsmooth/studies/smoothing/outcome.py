"""What one variant did at one setting."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Outcome:
    """One cross-validation. `theta` and `l` are NaN where the variant has none.

    `predicted` is each text's category as predicted from the other folds: shape (texts,).
    `validation` is, per test fold, the macro-F on a split inside its training folds: (folds,).
    `replaced` is the share of the tokens that smoothing changed.
    """

    variant: str
    theta: float
    l: float
    predicted: np.ndarray
    validation: np.ndarray
    replaced: float
    unconverged_fits: int
