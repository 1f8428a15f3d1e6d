"""What the pairs of neighbours are: synonyms, forms of one word, or words that occur together."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from wordsmooth.arrays.matrices import presence
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.smoothing.replacement import Member
from wordsmooth.smoothing.stems import stem

# From the first paper's Table 3.
_PAPERS_CLUSTERS = (
    "disulphide, disulfide",
    "biotransformation, bioconversion",
    "bpa, bisphenol",
    "perovskite, perovskite-type, perovskites",
    "precision, accuracy",
    "open-loop, closed-loop",
    "technique, method",
    "microscopy, microscope",
)
_RARE = 5  # texts


def described_pairs(
    table: TokenTable, rows: np.ndarray, pairs: Sequence[tuple[str, str]]
) -> pd.DataFrame:
    """A row per pair, with the number of the texts `rows` that hold each of its words, and both."""
    found = pd.DataFrame(pairs, columns=["first", "second"], dtype=object)
    holds, words = presence(table.counts(rows)).tocsc(), pd.Index(table.words)
    first, second = (holds[:, words.get_indexer(found[side])] for side in found)
    return found.assign(
        first_texts=first.sum(axis=0),
        second_texts=second.sum(axis=0),
        together=(first * second).sum(axis=0) > 0,
        same_stem=np.array([stem(a) == stem(b) for a, b in pairs], bool),
    )


def paired_at_random(
    pairs: Sequence[tuple[str, str]], rng: np.random.Generator
) -> list[tuple[str, str]]:
    """The same words in other pairs: what chance would give."""
    words = rng.permutation(sorted({word for pair in pairs for word in pair})).tolist()
    return list(zip(words[::2], words[1::2], strict=False))


def pair_table(found: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row per method, from its `described_pairs`."""
    return pd.DataFrame(
        {
            "method": method,
            "pairs": len(pairs),
            "together": pairs.together.mean(),
            "same_stem": pairs.same_stem.mean(),
            "median_texts": texts.median(),
            "rare": (texts < _RARE).mean(),
        }
        for method, pairs in found.items()
        for texts in [pd.concat([pairs.first_texts, pairs.second_texts])]
    )


def beside_the_papers(
    pairs: pd.DataFrame, clusters: Mapping[str, Sequence[Member]], seed: int
) -> pd.DataFrame:
    """The paper's chosen clusters beside random `pairs` of ours, each with its cluster.

    `pairs` has the column `group`, a key of `clusters`.
    """
    drawn = pairs.sample(min(len(pairs), len(_PAPERS_CLUSTERS)), random_state=seed)
    rows = []
    for theirs, pair in zip(_PAPERS_CLUSTERS, drawn.to_dict("records"), strict=False):
        representative = {m.word: m.representative for m in clusters[pair["group"]]}
        ours = [w for w, r in representative.items() if r == representative[pair["first"]]]
        rows.append(
            (theirs, f"{pair['first']}, {pair['second']}", pair["together"], ", ".join(ours))
        )
    return pd.DataFrame(rows, columns=["papers_cluster", "our_pair", "together", "our_cluster"])
