"""What a user chooses about a training."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class TrainingSettings:
    """With `balanced`, every class matters alike, however few rows it has.

    With `distil`, the encoder only teaches, and the model predicts without it.
    """

    encoder: str | None
    seed: int
    jobs: int
    balanced: bool = False
    distil: bool = False
    tune: bool = False

    @property
    def parameters(self) -> dict[str, Any]:
        """Those that shape a model, under the estimator's names."""
        flags = {"balanced": self.balanced, "distil": self.distil, "tune": self.tune}
        return {"encoder": self.encoder, "random_state": self.seed, **flags}
