"""Rows that a person has checked, with their labels matched to a model's classes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import marked
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.parents import Pair
from wordsmooth.sheets.labels.spelling import label_key, with_parent
from wordsmooth.sheets.sheet import as_text
from wordsmooth.text.phrases import some


@dataclass(frozen=True)
class CheckedSample:
    """`marks` has the texts' classes among `task`: a model's own, and then any new ones."""

    texts: Sequence[str]
    task: Task
    marks: sparse.csr_array

    @property
    def parent_marks(self) -> sparse.csr_array | None:
        return self.task.parent_marks(self.marks) if self.task.parents else None


def matched(task: Task, texts: Sequence[str], rows: Sequence[tuple[Pair, ...]]) -> CheckedSample:
    """`rows` has each text's labels, each with its parent or None. Case and spacing may differ."""
    if not task.multilabel and any(len(row) != 1 for row in rows):
        raise InputError(
            "This model gives one label to a text, and these texts have lists of them."
        )
    labels, parents = (list(map(as_text, names or ())) for names in (task.classes, task.parents))
    spelling = {label_key(parent): parent for parent in parents}
    alike = defaultdict(list)
    for code, label in enumerate(labels):
        for name in [label, with_parent(label, parents[code])] if parents else [label]:
            alike[label_key(name)].append(code)

    def code_of(label: str, parent: str) -> int:
        parent = spelling.setdefault(label_key(parent), parent) if parents and parent else ""
        found = [code for code in alike[label_key(label)] if not parent or parents[code] == parent]
        found = [code for code in found if labels[code] == label] or found
        if len(found) > 1 and parents:
            choices = some([with_parent(labels[code], parents[code]) for code in found])
            raise InputError(
                f"The label “{label}” is under several parents. Write one of {choices}."
            )
        if not found:
            alike[label_key(label)].append(len(labels))
            labels.append(label)
            parents.extend([parent or label] if parents else [])
        return found[0] if found else len(labels) - 1

    codes = {
        pair: code_of(*map(as_text, pair)) for pair in dict.fromkeys(chain.from_iterable(rows))
    }
    owners = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    columns = np.array([codes[pair] for pair in chain.from_iterable(rows)], int)
    if not np.any(columns < len(task.classes)):
        raise InputError("None of the checked labels is a class of this model.")
    wider = type(task)(list(labels), list(parents) or None)
    return CheckedSample(texts, wider, marked(owners, columns, (len(rows), len(labels))))
