"""The seeded sets of categories behind the second paper's table and figures."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, zip_longest
from math import comb
from typing import NamedTuple

from wordsmooth.smoothing.groups import group_names, group_of

_DRAWS_PER_SET = 50

# The kinds of set. The paper says that its Table 1 is of the first, but it is of the last.
PAIRS, LARGER_SETS, WITHIN_A_TOPIC = "pairs across topics", "larger sets", "sets within a topic"


@dataclass(frozen=True)
class GridSettings:
    """`pairs` are drawn across topics. A corpus with no more gives every pair, of any topics."""

    pair: Sequence[str]
    topic_separator: str
    sizes: Sequence[int]
    sets: int
    pairs: int
    seed: int


class CategorySet(NamedTuple):
    """`use` is `techniques`, `different_topics` or `same_topic`; only the last has a `topic`."""

    use: str
    topic: str
    categories: tuple[str, ...]


def plan_sets(categories: Sequence[str], grid: GridSettings) -> list[CategorySet]:
    """Plan the study. A corpus that lacks the pair gives Table 1 all its categories."""
    topics = {
        topic: [c for c in categories if group_of(c, grid.topic_separator) == topic]
        for topic in group_names(categories, grid.topic_separator)
    }
    table = grid.pair if set(grid.pair) <= set(categories) else categories
    plan = [CategorySet("techniques", "", tuple(sorted(table)))]
    every_pair = comb(len(categories), 2) <= grid.pairs
    for size in sorted({min(size, len(categories)) for size in grid.sizes}):
        count = max(grid.sets, grid.pairs) if size == 2 else grid.sets
        found = _draw(list(topics.values()), size, count, grid.seed)
        if size == 2 and every_pair and len(topics) > 1:
            pairs = combinations(sorted(categories), 2)
            found = [pair for pair in pairs if kind_of(pair, grid.topic_separator) == PAIRS]
        plan += [CategorySet("different_topics", "", members) for members in found]
    for topic, members in topics.items():
        for size in range(2, len(members) + 1):
            found = _draw([members], size, grid.sets, grid.seed)
            if size == 2 and every_pair:
                found = list(combinations(sorted(members), 2))
            plan += [CategorySet("same_topic", topic, drawn) for drawn in found]
    return plan


def _draw(topics: list[list[str]], size: int, count: int, seed: int) -> list[tuple[str, ...]]:
    """Up to `count` distinct sets, each spread over the topics as evenly as it can be."""
    # A stream for each size, so that a change to the grid leaves the other sets as they are.
    rng = random.Random(f"{seed} {size}")
    draws = []
    for _ in range(_DRAWS_PER_SET * count):
        shuffled = [rng.sample(topic, len(topic)) for topic in rng.sample(topics, len(topics))]
        in_turn = [c for turn in zip_longest(*shuffled) for c in turn if c is not None]
        draws.append(tuple(sorted(in_turn[:size])))
    return list(dict.fromkeys(draws))[:count]


def kind_of(members: Sequence[str], topic_separator: str) -> str:
    if len(group_names(members, topic_separator)) == 1:
        return WITHIN_A_TOPIC
    return PAIRS if len(members) == 2 else LARGER_SETS


def job_names(plan: Sequence[CategorySet], categories: Sequence[str]) -> list[str]:
    """Names that hold no label: a bit for each category, in hexadecimal.

    A pair takes less time than a job's start, so `1x6` stands for the pairs of the category `1`
    with each of `6`. Any larger set is a job of its own.
    """

    def bits(members: Iterable[str]) -> str:
        return f"{sum(1 << categories.index(member) for member in members):x}"

    sets, partners = dict.fromkeys(planned.categories for planned in plan), defaultdict(list)
    for first, second in (members for members in sets if len(members) == 2):
        partners[first].append(second)
    pairs = [f"{bits([first])}x{bits(others)}" for first, others in partners.items()]
    return pairs + [bits(members) for members in sets if len(members) != 2]


def job_sets(name: str, categories: Sequence[str]) -> list[list[str]]:
    """The sets of categories that a job's name stands for."""
    members, *partners = (
        [category for bit, category in enumerate(categories) if int(bits, 16) >> bit & 1]
        for bits in name.split("x")
    )
    return [[*members, other] for other in partners[0]] if partners else [members]
