"""The static token vectors of WordLlama (Lee Miller, MIT), read from its package's own files."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from wordsmooth.vectors.tokenizer import load_tokenizer

_TOKENIZER = "tokenizers/l2_supercat_tokenizer_config.json"


def _file(name: str) -> Path:
    # Importing the package would configure logging for the whole program.
    return Path(str(distribution("wordllama").locate_file(f"wordllama/{name}")))


@cache
def token_vectors() -> np.ndarray:
    """Shape (tokens, size), in half precision."""
    (vectors,) = safetensors.numpy.load_file(_file("weights/l2_supercat_256.safetensors")).values()
    return vectors


def text_vectors(texts: Sequence[str]) -> np.ndarray:
    """The sum of each text's tokens' vectors. Shape (texts, size)."""
    tokenizer, table = _tokenizer(), token_vectors()
    vectors = np.zeros((len(texts), table.shape[1]), np.float32)
    for row, text in enumerate(texts):
        ids = tokenizer.encode(text, add_special_tokens=False).ids
        vectors[row] = table[ids].sum(axis=0, dtype=np.float32)
    return vectors


@cache
def _tokenizer() -> Any:
    return load_tokenizer(_file(_TOKENIZER).read_bytes())


@cache
def lower_case_pieces() -> tuple[list[str], np.ndarray]:
    """The tokens that lower-case words are made of, and their vectors. A space starts a word."""
    vocabulary = json.loads(_file(_TOKENIZER).read_bytes())["model"]["vocab"]
    kept = {
        token.replace("▁", " "): row
        for token, row in vocabulary.items()
        if token == token.lower() and token.strip("▁") and "▁" not in token[1:] and "<" not in token
    }
    return list(kept), token_vectors()[list(kept.values())].astype(np.float32)
