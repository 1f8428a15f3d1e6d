"""What the second paper's techniques did on one set of categories."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class SetOutcome:
    """`right` says which test texts each technique got right: shape (techniques, texts).

    `rows` are those texts' in the corpus. `vector_weight` is the one that `combined_scaled` chose.
    A set that cannot be scored, for want of training or test texts, has no techniques.
    """

    members: list[str]
    techniques: list[str]
    right: np.ndarray
    converged: list[bool]
    vector_weight: float
    rows: np.ndarray
