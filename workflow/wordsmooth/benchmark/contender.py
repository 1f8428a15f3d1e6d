"""What every model in the benchmark is given and must do."""

import pickle
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np


@dataclass(frozen=True)
class BenchmarkSet:
    """The truths are places in `classes`. A test class that training lacks has one too."""

    train_texts: list[str]
    train_truth: np.ndarray
    test_texts: list[str]
    test_truth: np.ndarray
    unlabelled: list[str]
    classes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ContenderSettings:
    """With `labels`, it learns from a sample of so many rows."""

    model: str
    encoder: str
    autotune_seconds: int
    seed: int
    tune: bool = False
    labels: int | None = None


class Contender(ABC):
    """A model on one thread."""

    def __init__(self, settings: ContenderSettings) -> None:
        self.settings = settings

    @abstractmethod
    def fit(self, texts: list[str], truth: np.ndarray, unlabelled: list[str]) -> None: ...

    @abstractmethod
    def predict(self, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each text's class, and its probability, which is NaN if the model gives none."""

    def accepted(
        self, texts: list[str], confidence: np.ndarray, precision: float
    ) -> np.ndarray | None:
        """Which texts it labels when asked for `precision`, or None if it cannot be asked."""
        return None

    def save(self, path: Path) -> None:
        """Write the model as its users would, to measure its size."""
        path.write_bytes(pickle.dumps(self))

    def ablation(self) -> list[dict[str, object]]:
        """What each of the model's views is worth, if it has views."""
        return []
