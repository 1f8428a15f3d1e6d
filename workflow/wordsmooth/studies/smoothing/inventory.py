"""What the smoothing study read and clustered: the paper's Tables 1 to 3."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from wordsmooth.corpora.parts import BACKGROUND, EVALUATION, Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.smoothing.replacement import Member
from wordsmooth.smoothing.stems import stem

_EXAMPLES_PER_CATEGORY = 5


def part_sizes(table: TokenTable, parts: Parts) -> pd.DataFrame:
    """Texts per category."""
    rows = {
        BACKGROUND: parts.background,
        EVALUATION: parts.evaluation,
        "copies_dropped": parts.copied,
    }
    count = len(table.categories)
    sizes = {name: np.bincount(table.truth[r], minlength=count) for name, r in rows.items()}
    return pd.DataFrame({"category": table.categories} | sizes)


def _same_stem(members: Sequence[Member]) -> float:
    """The share of the replaced words whose representative is another form of the same word."""
    changed = [m for m in members if m.word != m.representative]
    alike = [stem(m.word) == stem(m.representative) for m in changed]
    return float(np.mean(alike)) if alike else np.nan


def cluster_counts(
    vocabulary: Mapping[str, int], clusters: Mapping[str, Sequence[Member]], l: float
) -> pd.DataFrame:
    """Per category: words with a vector, words in a pair, and the clusters that they form."""
    rows = []
    for category, size in vocabulary.items():
        members = clusters.get(category, [])
        reason = "no word pairs at this θ" if size else "too small for word2vec"
        rows.append(
            {
                "category": category,
                "vocabulary": size,
                "words": len(members),
                "l": l,
                "clusters": len({member.representative for member in members}),
                "same_stem": _same_stem(members),
                "note": "" if members else f"unsmoothed: {reason}",
            }
        )
    return pd.DataFrame(rows)


def most_used(clusters: Mapping[str, Sequence[Member]]) -> pd.DataFrame:
    """Each category's most used clusters. A rule picks them, so they show the bad ones too."""
    rows = []
    for category, members in clusters.items():
        found = defaultdict(list)
        for member in members:
            found[member.representative].append(member)
        merged = [cluster for cluster in found.values() if len(cluster) > 1]
        merged.sort(key=lambda cluster: -sum(member.frequency for member in cluster))
        rows += [
            (category, cluster[0].representative, ", ".join(member.word for member in cluster))
            for cluster in merged[:_EXAMPLES_PER_CATEGORY]
        ]
    return pd.DataFrame(rows, columns=["category", "representative", "members"])
