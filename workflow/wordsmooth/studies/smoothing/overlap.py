"""The paper's opening observation: samples of short texts share few nouns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordsmooth.runtime.errors import InputError
from wordsmooth.text.copies import copy_ids


@dataclass(frozen=True)
class OverlapSettings:
    sample_size: int
    repeat: int
    seed: int


def sample_pair(texts: Sequence[str], settings: OverlapSettings) -> np.ndarray:
    """Rows for two samples, shape (2, sample size). No text is in two samples, in any repeat."""
    distinct = np.unique(copy_ids(texts), return_index=True)[1]
    start, end = (2 * settings.sample_size * n for n in (settings.repeat, settings.repeat + 1))
    if end > len(distinct):
        raise InputError(
            f"The noun overlap needs {end:,} distinct texts and the corpus has {len(distinct):,}. "
            "Lower overlap.sample_size or overlap.repeats."
        )
    return np.random.default_rng(settings.seed).permutation(distinct)[start:end].reshape(2, -1)


def overlap(first: Sequence[Sequence[str]], second: Sequence[Sequence[str]]) -> dict[str, float]:
    """Count the distinct nouns of two samples, and take their Jaccard index."""
    a, b = ({noun for text in sample for noun in text} for sample in (first, second))
    return {
        "nouns_a": len(a),
        "nouns_b": len(b),
        "shared": len(a & b),
        "union": len(a | b),
        "overlap": len(a & b) / max(len(a | b), 1),
    }
