"""What the smoothing study read and clustered: the paper's Tables 1 to 3."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import pandas as pd

from wordsmooth.corpora.table import BACKGROUND, EVALUATION
from wordsmooth.smoothing.replacement import Member

_EXAMPLES_PER_CATEGORY = 5


def part_sizes(corpus: pd.DataFrame, used: pd.DataFrame) -> pd.DataFrame:
    """Texts per category. Both frames have `label` and `part`; `used` lacks the dropped copies."""
    before = pd.crosstab(corpus.label, corpus.part)
    after = pd.crosstab(used.label, used.part).reindex(
        index=before.index, columns=[BACKGROUND, EVALUATION], fill_value=0
    )
    after["copies_dropped"] = before.sum(axis=1) - after.sum(axis=1)
    return after.rename_axis(index="category", columns=None).reset_index()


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
