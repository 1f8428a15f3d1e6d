"""From clusters to a table that replaces each word by its cluster's representative."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np


class Member(NamedTuple):
    """A clustered word, and how often it occurs in the texts that it was learned from."""

    word: str
    frequency: int
    representative: str


def draw_representatives(
    words: Sequence[str], counts: np.ndarray, clusters: np.ndarray, seed: int
) -> list[Member]:
    """Pick one member of each cluster at random. Both arrays have shape (words,)."""
    chosen: dict[int, str] = {}
    for row in np.random.default_rng(seed).permutation(len(clusters)):
        chosen.setdefault(clusters[row], words[row])
    return [
        Member(word, int(count), chosen[cluster])
        for word, count, cluster in zip(words, counts, clusters, strict=True)
    ]


def most_frequent_representatives(members: Sequence[Member]) -> list[Member]:
    """The same clusters, each with its commonest word as the representative."""
    commonest = {m.representative: m.word for m in sorted(members, key=lambda m: m.frequency)}
    return [m._replace(representative=commonest[m.representative]) for m in members]


def replacement_table(groups: Iterable[Iterable[Member]]) -> dict[str, str]:
    """Merge the groups' clusters into one table of the words that change.

    A contested word follows the group where it is most frequent; of equals, the first.
    """
    strongest: dict[str, Member] = {}
    for members in groups:
        for member in members:
            rival = strongest.setdefault(member.word, member)
            if member.frequency > rival.frequency:
                strongest[member.word] = member
    return {word: m.representative for word, m in strongest.items() if m.representative != word}


def shuffled(members: Sequence[Member], rng: np.random.Generator) -> list[Member]:
    """The same clusters, with the words changing places at random."""
    others = [members[row] for row in rng.permutation(len(members))]
    new_word = {old.word: new.word for old, new in zip(members, others, strict=True)}
    return [
        new._replace(representative=new_word[old.representative])
        for old, new in zip(members, others, strict=True)
    ]


def shuffled_table(groups: Iterable[Sequence[Member]], rng: np.random.Generator) -> dict[str, str]:
    """The table that would come of each group's words, dealt at random into its clusters."""
    return replacement_table(shuffled(group, rng) for group in groups)
