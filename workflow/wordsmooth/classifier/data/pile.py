"""A pile of texts in groups, cut down to as many as its shares need."""

import heapq
import random
from collections.abc import Iterable
from dataclasses import dataclass, field

from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.checked import CheckedSample
from wordsmooth.classifier.model.model import Model
from wordsmooth.runtime.errors import InputError

_MOST_GROUPS, _MOST_SHARES = 1000, 100_000


@dataclass
class Group:
    """It has `size` texts. `drawn` are those whose random keys are under `bar`, with their keys."""

    size: int = 0
    bar: float = 1.0
    drawn: list[tuple[float, str]] = field(default_factory=list)

    @property
    def texts(self) -> list[str]:
        return [text for _, text in self.drawn]

    def thin(self, most: int) -> None:
        if len(self.drawn) > most:
            self.drawn = heapq.nsmallest(most, self.drawn)
            self.bar = self.drawn[-1][0]


@dataclass(frozen=True)
class Pile:
    """`found` are the checked texts that it holds, and `empty` counts its rows with no text."""

    groups: dict[str, Group]
    found: set[str]
    empty: int


def sampled_pile(
    rows: Iterable[tuple[str, str]], model: Model, checked: CheckedSample | None
) -> Pile:
    """From each row's group and text. A very large pile keeps a random sample of each group."""
    classes, rng = len(model.classes), random.Random(1)  # not the seed that draws rows to check
    most, most_groups = (
        min(defaults.MOST_TEXTS_TO_COUNT, defaults.MOST_SCORES_TO_COUNT // classes),
        min(_MOST_GROUPS, _MOST_SHARES // classes),
    )
    groups: dict[str, Group] = {}
    wanted, found, empty, held = set(checked.texts if checked else ()), set(), 0, 0

    def thin() -> int:
        for group in groups.values():
            group.thin(most // len(groups))
        return sum(len(group.drawn) for group in groups.values())

    for name, text in rows:
        if not text.strip():
            empty += 1
            continue
        if name not in groups and len(groups) == most_groups:
            raise InputError(
                f"The --by column has over {most_groups:,} different values, which is the limit. "
                "Choose a coarser one, such as the month."
            )
        group = groups.get(name) or groups.setdefault(name, Group())
        group.size += 1
        if text in wanted:
            found.add(text)
        if (key := rng.random()) < group.bar:
            group.drawn.append((key, text))
            held = thin() if held >= 2 * most else held + 1
    if not groups:
        raise InputError("There are no texts to count.")
    if held > most:
        thin()
    return Pile(groups, found, empty)
