"""What held-out predictions say of a model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Estimate:
    """Scores on `texts` held-out rows. `f_scores` has one per class: None if it cannot be scored.

    `method` is `random`, `time`, `group` or `time and group`.
    """

    method: str
    texts: int
    accuracy: float
    macro_f: float
    f_scores: list[float | None]
