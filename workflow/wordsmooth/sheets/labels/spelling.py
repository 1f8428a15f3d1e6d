"""Labels as people type them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from wordsmooth.text.copies import copy_key
from wordsmooth.text.phrases import some

NONE_OF_THESE = "none of these"
JOINER = "; "  # between several labels, in all that wordsmooth writes


def with_parent(label: object, parent: object) -> str:
    return f"{parent} > {label}"


def label_key(label: str) -> str:
    """The same for labels that differ only in case, spacing, a final full stop or a .0."""
    key = copy_key(label)
    whole = re.fullmatch(r"(-?\d+)\.0+", key)
    return whole[1] if whole else re.sub(r"(?<=[^\W\d])\.$", "", key)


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


def list_advice(labels: Collection[str]) -> str:
    """What to do if some labels look like several. A comma counts only next to another label."""
    for separator in ";|,\n":
        lists = [
            label
            for label in labels
            if len(parts := [part.strip() for part in label.split(separator) if part.strip()]) > 1
            and (separator in ";|" or any(part in labels for part in parts))
        ]
        if lists:
            flag = "--label-separator " + ("newline" if separator == "\n" else f"'{separator}'")
            return (
                f"These labels look like lists: {some(lists)}. To give a text several labels, pass "
                f"{flag}. Without it, each is a class of its own."
            )
    return ""
