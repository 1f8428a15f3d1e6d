"""What a user chooses about a training."""

from dataclasses import dataclass
from typing import Any

from wordsmooth.runtime.errors import InputError

# The recommended encoder's ONNX file, and the weights that it was made from, which can be tuned.
_RECOMMENDED, _ITS_WEIGHTS = "Xenova/all-MiniLM-L6-v2", "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class TrainingSettings:
    """With `balanced`, every class matters alike, however few rows it has.

    With `distil`, the encoder only teaches, and the model predicts without it.
    With `tune` it is fine-tuned, and is the recommended one unless another is named.
    """

    encoder: str | None
    seed: int
    jobs: int
    balanced: bool = False
    distil: bool = False
    tune: bool = False

    def __post_init__(self) -> None:
        if self.tune and self.distil:
            raise InputError("A tuned model predicts with its encoder, so it cannot be distilled.")
        if self.tune and self.encoder in (None, _RECOMMENDED):
            object.__setattr__(self, "encoder", _ITS_WEIGHTS)

    @property
    def parameters(self) -> dict[str, Any]:
        """Those that shape a model, under the estimator's names."""
        flags = {"balanced": self.balanced, "distil": self.distil, "tune": self.tune}
        return {"encoder": self.encoder, "random_state": self.seed, **flags}
