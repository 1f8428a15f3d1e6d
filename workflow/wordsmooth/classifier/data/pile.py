"""A pile of texts in groups, cut down to as many as its shares need."""

import heapq
import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.checked import CheckedSample
from wordsmooth.classifier.model.model import Model
from wordsmooth.runtime.errors import InputError
from wordsmooth.text.copies import copy_key, is_no_answer

_MOST_GROUPS, _MOST_SHARES = 1000, 100_000


@dataclass
class Group:
    """It has `size` texts. `drawn` are those whose random keys are under `bar`, with their keys.

    `checked` counts its copies of each checked text, by that text's index.
    """

    size: int = 0
    bar: float = 1.0
    drawn: list[tuple[float, str]] = field(default_factory=list)
    checked: Counter[int] = field(default_factory=Counter)

    @property
    def texts(self) -> list[str]:
        return [text for _, text in self.drawn]

    def thin(self, most: int) -> None:
        if len(self.drawn) > most:
            self.drawn = heapq.nsmallest(most, self.drawn)
            self.bar = self.drawn[-1][0]


@dataclass(frozen=True)
class Pile:
    """`empty` counts its rows with no text, and `unanswered` those that hold only a filler."""

    groups: dict[str, Group]
    empty: int
    unanswered: int


def sampled_pile(
    rows: Iterable[tuple[str, str]], model: Model, checked: CheckedSample | None
) -> Pile:
    """From each row's group and text. A very large pile keeps a random sample of each group.

    The texts of `checked` must be distinct.
    """
    classes, rng = len(model.classes), random.Random(1)  # not the seed that draws rows to check
    most, most_groups = (
        min(defaults.MOST_TEXTS_TO_COUNT, defaults.MOST_SCORES_TO_COUNT // classes),
        min(_MOST_GROUPS, _MOST_SHARES // classes),
    )
    groups: dict[str, Group] = {}
    wanted = {copy_key(text): row for row, text in enumerate(checked.texts if checked else ())}
    empty = unanswered = held = 0

    def thin() -> int:
        for group in groups.values():
            group.thin(most // len(groups))
        return sum(len(group.drawn) for group in groups.values())

    for name, text in rows:
        if is_no_answer(text):
            empty, unanswered = empty + (not text.strip()), unanswered + bool(text.strip())
            continue
        if name not in groups and len(groups) == most_groups:
            raise InputError(
                f"The --by column has over {most_groups:,} different values, which is the limit. "
                "Choose a coarser one, such as the month."
            )
        group = groups.get(name) or groups.setdefault(name, Group())
        group.size += 1
        if wanted and (row := wanted.get(copy_key(text))) is not None:
            group.checked[row] += 1
        if (key := rng.random()) < group.bar:
            group.drawn.append((key, text))
            held = thin() if held >= 2 * most else held + 1
    if not groups:
        raise InputError("There are no texts to count.")
    if held > most:
        thin()
    return Pile(groups, empty, unanswered)
