"""Which of a row's parents goes with which of its labels."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.spelling import Names, with_parent
from wordsmooth.text.phrases import some

# A label and its parent.
Pair = tuple[Any, Any]


def paired(
    labels: Sequence[Names], parents: Sequence[Names], where: Callable[[int], str]
) -> list[tuple[Pair, ...]]:
    """Each row's distinct pairs. A label that no row gives a parent has None.

    A row may list a parent for each label, or each parent once in any order, or none where other
    rows say it. `where` names a row by its index.
    """
    rows = list(zip(labels, parents, strict=True))
    firsts = {row: index for index, row in reversed(list(enumerate(rows)))}
    always: dict[Any, set[Any]] = {}
    for below, above in (row for row in firsts if row[1]):
        for label in below:
            always[label] = always.get(label, set(above)) & set(above)
    certain = {label: min(found) for label, found in always.items() if len(found) == 1}

    def parent_of(place: int, below: Names, above: Names) -> Any:
        label, unsure = below[place], [other for other in below if other not in certain]
        spare = set(above) - {certain.get(other) for other in below}
        in_order = len(above) == len(below)
        if label not in always or (label in certain and (unsure or not spare or not in_order)):
            return certain.get(label)
        if len(set(above)) == 1:
            return above[0]
        if len(unsure) == len(spare) == 1:
            return spare.pop()
        if in_order:
            return above[place]
        raise InputError(
            _odd_parent(rows, unsure, where)
            or f"{where(firsts[below, above])}: it is not clear which parent “{label}” is under. "
            "Give one parent for each label, in the same order."
        )

    pairs = {
        row: [(label, parent_of(place, *row)) for place, label in enumerate(row[0])]
        for row in reversed(firsts)
    }
    # wordsmooth's own sheets name a label with its parent, where it has two.
    named = {(with_parent(*pair), None): pair for found in pairs.values() for pair in found}
    tidy = {
        row: tuple(dict.fromkeys(named.get(p, p) for p in found)) for row, found in pairs.items()
    }
    return [tidy[row] for row in rows]


def _odd_parent(
    rows: Sequence[tuple[Names, Names]], labels: Sequence[Any], where: Callable[[int], str]
) -> str:
    """Name a row that lacks the parent that most of its label's rows have, if any."""
    for label in labels:
        own = {
            index: above for index, (below, above) in enumerate(rows) if label in below and above
        }
        for usual, count in Counter(p for above in own.values() for p in set(above)).most_common(1):
            if len(own) > count > len(own) / 2:
                odd = next(index for index, above in own.items() if usual not in above)
                return (
                    f"{where(odd)}: “{label}” is under {some(list(map(str, own[odd])))} here, and "
                    f"under “{usual}” in {count:,} other rows. Correct that. If it has both "
                    "parents, give every row one parent for each label, in the same order."
                )
    return ""
