"""The classes of a task, in words: what a model can start from where rows are few or none."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

from wordsmooth.arrays.matrices import row_columns
from wordsmooth.classifier.data.inputs import is_missing, named_columns, plain_column
from wordsmooth.classifier.data.matching import matched_labels
from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.parents import Pair
from wordsmooth.sheets.labels.spelling import label_key
from wordsmooth.sheets.sheet import as_text, name_key
from wordsmooth.text.phrases import some

COLUMNS = ("label", "description", "parent")
_BREAK = re.compile(r"[\s_./>|,;:&+()-]+|(?<=[a-z])(?=[A-Z])")
_SHORTEST_WORD = 3


class Entry(NamedTuple):
    label: Any
    description: str = ""
    parent: Any = None


def label_words(label: Any) -> list[str]:
    """The parts of a label, unless it is only a code.

    >>> [label_words(label) for label in ("cardArrival_late", "C04", "cs.CR", "价格")]
    [['card', 'Arrival', 'late'], [], [], ['价格']]
    """
    parts = [part for part in _BREAK.split(as_text(label)) if part]
    return parts * any(map(_is_word, parts))


def _is_word(part: str) -> bool:
    return (len(part) >= _SHORTEST_WORD or not part.isascii()) and not re.search(r"\d", part)


@dataclass(frozen=True)
class Codebook:
    """Entries with the same label and parent are one class, which each of them describes."""

    entries: Sequence[Entry]

    @classmethod
    def of(cls, given: Any) -> Self:
        """From labels, a mapping of labels to descriptions, or a DataFrame with the `COLUMNS`."""
        rows: Iterable[Sequence[Any]]
        if hasattr(given, "columns"):
            found = {
                name_key(name): plain_column(cells, "cells") for name, cells in named_columns(given)
            }
            if "label" not in found:
                raise InputError("A codebook needs a column called label.")
            rows = zip(*(found.get(name, [None] * len(given)) for name in COLUMNS), strict=True)
        elif isinstance(given, Mapping):
            rows = ((label, description, None) for label, description in given.items())
        elif isinstance(given, Iterable) and not isinstance(given, str):
            rows = ((label, None, None) for label in plain_column(given, "labels"))
        else:
            raise InputError(
                "A codebook is a list of labels, a dict of descriptions or a DataFrame."
            )
        return cls.of_rows(rows)

    @classmethod
    def of_rows(cls, rows: Iterable[Sequence[Any]]) -> Self:
        """Each has a cell for each of the `COLUMNS`. One with no label is left out."""
        spelled: list[dict[str, Any]] = [{}, {}]

        def tidy(value: Any, spellings: dict[str, Any]) -> Any:
            if is_missing(value) or not as_text(value).strip():
                return None
            value = " ".join(value.split()) if isinstance(value, str) else value
            return spellings.setdefault(label_key(as_text(value)), value)

        entries = [
            Entry(name, "" if is_missing(said) else as_text(said).strip(), tidy(parent, spelled[1]))
            for label, said, parent in rows
            if (name := tidy(label, spelled[0])) is not None
        ]
        if len({(entry.label, entry.parent) for entry in entries}) < 2:
            raise InputError("A codebook needs two labels or more.")
        return cls(entries)

    @property
    def has_parents(self) -> bool:
        return any(entry.parent is not None for entry in self.entries)

    @property
    def classes(self) -> list[Pair]:
        """Each entry's. Among others that have a parent, a label with none is its own."""
        if not self.has_parents:
            return [(entry.label, None) for entry in self.entries]
        known = {e.label: e.parent for e in reversed(self.entries) if e.parent is not None}
        return [
            (e.label, known.get(e.label, e.label) if e.parent is None else e.parent)
            for e in self.entries
        ]

    @property
    def phrases(self) -> list[str]:
        """What each entry says in words. It is empty for a bare code."""
        uses = Counter(label for label, _ in set(self.classes))

        def phrase(entry: Entry) -> str:
            words = label_words(entry.label) + label_words(entry.parent) * (uses[entry.label] > 1)
            if entry.description:
                words = list(filter(_is_word, words))
            return " ".join([*words, entry.description]).strip()

        return list(map(phrase, self.entries))

    def applied_to(self, rows: Sequence[tuple[Pair, ...]]) -> tuple[Self, list[tuple[Pair, ...]]]:
        """Itself with the rows' further labels and parents, and the rows in its terms."""
        pairs = list(dict.fromkeys(chain.from_iterable(rows)))
        book = self
        if not self.has_parents:
            above = {label_key(as_text(label)): parent for label, parent in reversed(pairs)}
            book = type(self)(
                [e._replace(parent=above.get(label_key(as_text(e.label)))) for e in self.entries]
            )
        if not pairs:
            return book, list(rows)
        classes = list(dict.fromkeys(book.classes))
        labels, parents = map(list, zip(*classes, strict=True))
        task = Multilabel(labels, parents if book.has_parents else None)
        ours = {label_key(as_text(name)) for name in [*labels, *task.names]}
        if not any(label_key(as_text(label)) in ours for label, _ in pairs):
            raise InputError(
                f"The rows have the labels {some([as_text(n) for n, _ in pairs], 3)}, and the "
                f"codebook has {some(list(map(as_text, labels)), 3)}. They must be the same."
            )
        marks = matched_labels(task, [(pair,) for pair in pairs])[1]
        codes = [row_columns(marks, row)[0] for row in range(len(pairs))]
        new = {code: pair for code, pair in zip(codes, pairs, strict=True) if code >= len(classes)}
        book = type(self)(
            [*book.entries, *(Entry(label, "", parent) for label, parent in new.values())]
        )
        own = dict(enumerate(classes)) | dict(
            zip(new, book.classes[len(self.entries) :], strict=True)
        )
        pair_of = {pair: own[code] for pair, code in zip(pairs, codes, strict=True)}
        return book, [tuple(dict.fromkeys(pair_of[pair] for pair in row)) for row in rows]
