"""The settings of skip-gram training."""

from dataclasses import dataclass, fields
from typing import Any, Self


@dataclass(frozen=True)
class Word2VecSettings:
    """`negative` is the number of noise words; 0 selects hierarchical softmax."""

    size: int
    window: int
    min_count: int
    epochs: int
    negative: int
    sample: float
    seed: int

    @classmethod
    def of(cls, estimator: Any, seed: int) -> Self:
        """Read the other settings from an estimator's parameters of the same names."""
        given = estimator.get_params() | {"seed": seed}
        return cls(**{field.name: given[field.name] for field in fields(cls)})
