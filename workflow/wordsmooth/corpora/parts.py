"""Which texts of a corpus are for learning from, and which for evaluation."""

from dataclasses import dataclass

import numpy as np

BACKGROUND = "background"
EVALUATION = "evaluation"

# Text, label and part. The part is None in a corpus that has no split of its own.
CorpusRow = tuple[str, str, str | None]


@dataclass(frozen=True)
class Parts:
    """Masks over the corpus. `copied` marks background texts that the other part repeats."""

    evaluated: np.ndarray
    copied: np.ndarray

    @property
    def evaluation(self) -> np.ndarray:
        return np.flatnonzero(self.evaluated)

    @property
    def background(self) -> np.ndarray:
        """The rows of the background, without those copies."""
        return np.flatnonzero(~self.evaluated & ~self.copied)
