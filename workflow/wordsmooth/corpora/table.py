"""The table that every corpus becomes: id, text, label, part."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wordsmooth.text.copies import copy_ids

BACKGROUND = "background"
EVALUATION = "evaluation"


@dataclass(frozen=True)
class SplitSettings:
    background_share: float
    seed: int


def corpus_table(rows: Sequence[tuple[str, str, str | None]], split: SplitSettings) -> pa.Table:
    """From rows of text, label and part. `id` counts from 0; without parts, the split is random."""
    texts, labels = [row[0] for row in rows], [row[1] for row in rows]
    parts = [part for _, _, part in rows if part]
    parts = parts or seeded_parts(texts, labels, split.background_share, split.seed)
    return pa.table(
        {
            "id": pa.array(range(len(texts)), pa.int64()),
            "text": pa.array(texts, pa.string()),
            "label": pa.array(labels, pa.string()),
            "part": pa.array(parts, pa.string()),
        }
    )


def seeded_parts(
    texts: Sequence[str], labels: Sequence[str], background_share: float, seed: int
) -> list[str]:
    """Split each category at random, keeping the copies of a text in one part."""
    copies = copy_ids(texts)
    firsts = np.unique(copies, return_index=True)[1]
    categories = np.unique(np.array(labels, dtype=object)[firsts], return_inverse=True)[1]
    rng = np.random.default_rng(seed)
    in_background = np.zeros(len(firsts), dtype=bool)
    for category in np.unique(categories):
        members = rng.permutation(np.flatnonzero(categories == category))
        in_background[members[: int(background_share * len(members))]] = True
    return [BACKGROUND if chosen else EVALUATION for chosen in in_background[copies]]
