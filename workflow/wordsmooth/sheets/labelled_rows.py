"""Labelled rows, and the way that they were stored."""

from dataclasses import dataclass, field
from typing import Any

from wordsmooth.sheets.parents import Pair, paired


@dataclass
class Layout:
    """The columns and flags that a model remembers, so that later files need none."""

    text: list[str] = field(default_factory=list)
    label: list[str] = field(default_factory=list)
    parent: list[str] = field(default_factory=list)
    label_separator: str | None = None
    blank_means_none: bool = False


@dataclass
class Labelled:
    """`texts`, `answers`, `parents`, `places` and each of `extras` have an entry per labelled row.

    An answer has one label, unless the texts can have `several`. `layout` is the first file's.
    `list_advice` is for labels that look like lists, and were not taken so.
    """

    layout: Layout = field(default_factory=Layout)
    several: bool = False
    texts: list[str] = field(default_factory=list)
    answers: list[tuple[str, ...]] = field(default_factory=list)
    parents: list[tuple[str, ...]] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    extras: dict[str, list[str]] = field(default_factory=dict)
    unlabelled: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    list_advice: str = ""

    @property
    def labels(self) -> list[Any]:
        """Each row's label, or its several."""
        return self.answers if self.several else [label for (label,) in self.answers]

    @property
    def label_names(self) -> str:
        return ", ".join(self.layout.label[:3]) + " and more" * (len(self.layout.label) > 3)

    def pairs(self) -> list[tuple[Pair, ...]]:
        """Each row's labels, each with its parent or None."""
        return paired(self.answers, self.parents, self.places.__getitem__)
