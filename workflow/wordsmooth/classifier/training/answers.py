"""Labels as a caller gives them, as classes and as each row's set of those."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any

import numpy as np
from scipy import sparse

from wordsmooth.classifier.given import given_classes
from wordsmooth.classifier.model.targets import Targets
from wordsmooth.errors import InputError
from wordsmooth.matrices import marked

MAX_CLASSES, MAX_LABELS = 5000, 1000


def checked_answers(
    labels: Iterable[Any], parents: Iterable[Any] | Mapping[Any, Any] | None, count: int
) -> tuple[Targets, sparse.csr_array, np.ndarray]:
    """The targets, the distinct answers as marks of their classes, and each row's answer."""
    rows, several = given_classes(labels, parents, count)
    distinct = list(dict.fromkeys(rows))
    uses = Counter(chain.from_iterable(distinct))
    most = MAX_LABELS if several else MAX_CLASSES
    if not 2 <= len(uses) <= most:
        raise InputError(
            f"Training needs 2 to {most:,} classes, and these labels have {len(uses):,}."
        )
    if parents is not None and (orphans := [label for label, parent in uses if parent is None]):
        raise InputError(f"The label {orphans[0]!r} has no parent.")
    try:
        classes = sorted(uses)
    except TypeError as error:
        raise InputError(f"The labels must be of one kind: {error}.") from error
    code_of = {pair: code for code, pair in enumerate(classes)}
    # In the order of their rarest classes, so that dealing rows by answer spreads those over folds.
    sets = {row: tuple(sorted((uses[pair], code_of[pair]) for pair in row)) for row in distinct}
    place = {found: number for number, found in enumerate(sorted(set(sets.values())))}
    owners = np.repeat(np.arange(len(place)), list(map(len, place)))
    members = np.array([code for found in place for _, code in found])
    answer_of = {row: place[found] for row, found in sets.items()}
    names, above = map(list, zip(*classes, strict=True))
    return (
        Targets(names, several, None if parents is None else above),
        marked(owners, members, (len(place), len(classes))),
        np.array([answer_of[row] for row in rows], np.int64),
    )
