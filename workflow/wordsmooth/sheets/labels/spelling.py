"""Labels as people type them."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from wordsmooth.sheets.sheet import as_text
from wordsmooth.text.copies import copy_key

NONE_OF_THESE = "none of these"
JOINER = "; "  # between several labels, in all that wordsmooth writes

_BREAK = re.compile(r"[\s_./>|,;:&+()-]+|(?<=[a-z])(?=[A-Z])")
_SHORTEST_WORD = 3

Names = tuple[Any, ...]


def with_parent(label: object, parent: object) -> str:
    return f"{parent} > {label}"


def label_key(label: str) -> str:
    """The same for labels that differ only in case, spacing, a final full stop or a .0."""
    key = copy_key(label)
    whole = re.fullmatch(r"(-?\d+)\.0+", key)
    return whole[1] if whole else re.sub(r"(?<=[^\W\d])\.$", "", key)


def label_words(label: Any) -> list[str]:
    """The parts of a label, unless it is only a code.

    >>> [label_words(label) for label in ("cardArrival_late", "C04", "cs.CR", "价格")]
    [['card', 'Arrival', 'late'], [], [], ['价格']]
    """
    parts = [part for part in _BREAK.split(as_text(label)) if part]
    return parts * any(map(is_word, parts))


def is_word(part: str) -> bool:
    return (len(part) >= _SHORTEST_WORD or not part.isascii()) and not re.search(r"\d", part)


def usual_spellings(labels: Iterable[str]) -> dict[str, str]:
    """Map each label to the commonest of those with its `label_key`."""
    counts = Counter(labels)
    tidy: Counter[str] = Counter()
    for label, count in counts.items():
        tidy[" ".join(label.split())] += count
    usual: dict[str, str] = {}
    for label, _ in tidy.most_common():
        usual.setdefault(label_key(label), label)
    return {label: usual[label_key(label)] for label in counts}
