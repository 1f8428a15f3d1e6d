"""What held-out predictions say of a model."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Estimate:
    """Scores on `texts` held-out rows. `f_scores` has one per class: None if it cannot be scored.

    `method` is `random`, `time`, `group` or `time and group`. `baseline` is the accuracy of always
    guessing the commonest class, and `beats_baseline` says whether the model is clearly better.
    Both are None in a model of format 1. `low` and `high` are the accuracy's 95% interval.
    With several labels, a row counts for accuracy only if all are right, and there is a `micro_f`.
    It `covers` the classes that its rows have, and says nothing of any other's texts.
    """

    method: str
    texts: int
    accuracy: float
    macro_f: float
    f_scores: list[float | None]
    low: float | None = None
    high: float | None = None
    baseline: float | None = None
    beats_baseline: bool | None = None
    micro_f: float | None = None
    covers: list[Any] | None = None
