"""The static token vectors of WordLlama (Lee Miller, MIT), read from its package's own files."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import safetensors.numpy


def _file(name: str) -> Path:
    # Importing the package would configure logging for the whole program.
    return Path(str(distribution("wordllama").locate_file(f"wordllama/{name}")))


@cache
def token_vectors() -> np.ndarray:
    """Shape (tokens, size), in half precision."""
    (vectors,) = safetensors.numpy.load_file(_file("weights/l2_supercat_256.safetensors")).values()
    return vectors


def tokenizer_file() -> Path:
    return _file("tokenizers/l2_supercat_tokenizer_config.json")
