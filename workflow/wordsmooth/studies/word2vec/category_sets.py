"""The seeded sets of categories behind the second paper's table and figures."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from wordsmooth.smoothing.groups import group_names, group_of

_DRAWS_PER_SET = 50


@dataclass(frozen=True)
class GridSettings:
    pair: Sequence[str]
    topic_separator: str
    sizes: Sequence[int]
    sets: int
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
    for size in sorted({min(size, len(categories)) for size in grid.sizes}):
        found = _draw(list(topics.values()), size, grid)
        plan += [CategorySet("different_topics", "", members) for members in found]
    for topic, members in topics.items():
        for size in range(2, len(members) + 1):
            plan += [CategorySet("same_topic", topic, s) for s in _draw([members], size, grid)]
    return plan


def _draw(topics: list[list[str]], size: int, grid: GridSettings) -> list[tuple[str, ...]]:
    """Up to `grid.sets` distinct sets, each spread over the topics as evenly as it can be."""
    # A stream for each size, so that a change to the grid leaves the other sets as they are.
    rng = random.Random(f"{grid.seed} {size}")
    draws = []
    for _ in range(_DRAWS_PER_SET * grid.sets):
        shuffled = [rng.sample(topic, len(topic)) for topic in rng.sample(topics, len(topics))]
        in_turn = [c for turn in zip_longest(*shuffled) for c in turn if c is not None]
        draws.append(tuple(sorted(in_turn[:size])))
    return list(dict.fromkeys(draws))[: grid.sets]


def set_name(members: Sequence[str], categories: Sequence[str]) -> str:
    """A name for files that holds no label: a bit for each category, in hexadecimal."""
    return f"{sum(1 << categories.index(member) for member in members):x}"


def set_members(name: str, categories: Sequence[str]) -> list[str]:
    return [category for bit, category in enumerate(categories) if int(name, 16) >> bit & 1]
