"""The classes of a task, in words: what a model can start from where rows are few or none."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import one_hot, row_columns
from wordsmooth.classifier.data.inputs import is_missing, named_columns, plain_column
from wordsmooth.classifier.data.matching import matched_labels
from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.codebook import Entry, column_roles, entries_of
from wordsmooth.sheets.labels.parents import Pair
from wordsmooth.sheets.labels.spelling import is_word, label_key, label_words, with_parent
from wordsmooth.sheets.sheet import as_text
from wordsmooth.text.answers import non_answer
from wordsmooth.text.phrases import some

_CATCH_ALL = re.compile(
    r"(all |any )?others?( (comments?|mentions?|reasons?|issues?|topics?|answers?|responses?))?"
    r"|misc(ellaneous)?|(something|anything|everything) else|none( of (these|the above))?|nothing"
    r"|do ?n[o'’]?t know|dk|not sure|unsure|unknown|unclear|no (answer|comment|response|opinion)"
    r"|refused|not applicable|n ?a|un(categori[sz]ed|classified|codable)"
    r"|sonstiges?|autres?|otros?|outros?|altro|overig|其他|その他|другое"
)
_NEGATED = re.compile(r"\b(not?|non|never|without|\w+n['’]t) \w")


def _key(label: Any) -> str:
    return label_key(as_text(label))


def _is_catch_all(label: Any) -> bool:
    """Whether it names no subject, and so is for the texts that fit no other class.

    >>> [_is_catch_all(n) for n in ("Other (specify)", "DK / N/A", "other fees", "Don’t know")]
    [True, True, False, True]
    """
    plain = re.sub(r"\(.*\)|^\d+\W*", "", _key(label)).replace("n/a", "na").replace("_", " ")
    return all(_CATCH_ALL.fullmatch(part.strip()) for part in re.split(r"[/,]| or ", plain))


class Phrases(NamedTuple):
    """`texts` that name or describe classes, each one of the `classes`.

    The classes in `catch_alls` take what fits no other, whatever their words. The `literal`
    ones take only their own words.
    """

    texts: list[str]
    classes: np.ndarray
    catch_alls: tuple[int, ...] = ()
    literal: tuple[int, ...] = ()

    def marks(self, task: Task) -> sparse.csr_array:
        return one_hot(self.classes, len(task.classes))


@dataclass(frozen=True)
class Codebook:
    """Entries with the same label and parent are one class, which each of them describes."""

    entries: Sequence[Entry]

    @classmethod
    def of(cls, given: Any) -> Self:
        """From labels, a mapping of labels to descriptions, or a DataFrame.

        Labels keep any numbers, since a program expects to get back the labels that it gave.
        """
        if hasattr(given, "columns"):
            names, columns = zip(*named_columns(given), strict=True)
        elif isinstance(given, Mapping):
            names, columns = ("label", "description"), (list(given), list(given.values()))
        elif isinstance(given, Iterable) and not isinstance(given, str):
            names, columns = ("label",), (given,)
        else:
            raise InputError(
                "A codebook is a list of labels, a dict of descriptions or a DataFrame."
            )
        cells = ([None if is_missing(c) else c for c in plain_column(x, "labels")] for x in columns)
        rows = list(zip(*cells, strict=True))
        header = list(map(str, names))
        return cls(entries_of(header, rows, column_roles(header, rows), keep_numbers=True))

    def __post_init__(self) -> None:
        if len({(entry.label, entry.parent) for entry in self.entries}) < 2:
            raise InputError("A codebook needs two labels or more.")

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
                words = list(filter(is_word, words))
            return " ".join([*words, entry.description]).strip()

        return list(map(phrase, self.entries))

    @property
    def literal(self) -> list[Pair]:
        """The non-answers that `discover` showed as themselves."""
        entries = zip(self.entries, self.classes, strict=True)
        return [pair for e, pair in entries if e.discovered and non_answer(e.description)]

    def catch_alls(self, multilabel: bool) -> list[Pair]:
        """An "Other" under each of several parents is none: it goes by its parent's words.

        "Neutral" is one among several labels. As a text's only label, it is a point on a scale.
        The first takes the texts, so "Other" comes before "Don't know".
        """
        uses = Counter(label for label, _ in set(self.classes))
        found = [
            (label, parent)
            for label, parent in dict.fromkeys(self.classes)
            if uses[label] == 1
            and (_is_catch_all(label) or (multilabel and _key(label) == "neutral"))
        ]
        found.sort(key=lambda pair: not re.search("other|misc|else", _key(pair[0])))
        return found * (len(found) < uses.total())

    @property
    def notices(self) -> list[str]:
        negated = [
            as_text(e.label)
            for e in self.entries
            if _NEGATED.search(" ".join(label_words(e.label)).lower())
            and not (e.description or _is_catch_all(e.label))
        ]
        return [
            f"A negated name is matched by its words, and so draws the texts that it denies: "
            f"{some(negated)}. Give it labelled rows, or a description of what it does cover."
        ] * bool(negated)

    @property
    def aliases(self) -> dict[str, list[Pair]]:
        """The classes that each alias or earlier label stands for, by its `label_key`."""
        found = defaultdict(list)
        for entry, pair in zip(self.entries, self.classes, strict=True):
            for alias in (*entry.aliases, *entry.was):
                found[_key(alias)].append(pair)
        return {alias: list(dict.fromkeys(pairs)) for alias, pairs in found.items()}

    @property
    def known_labels(self) -> list[str]:
        """All that a file may call its classes."""
        return [as_text(name) for e in self.entries for name in (e.label, *e.aliases, *e.was)]

    def applied_to(
        self, rows: Sequence[tuple[Pair, ...]], rounds: Sequence[int]
    ) -> tuple[Self, list[tuple[tuple[Pair, ...], ...]]]:
        """Itself with the rows' further labels and parents, and the rows in its terms.

        Each of a row's labels becomes the classes that it may be: one, unless it was split.
        An earlier label or code that is also one of today's is today's in a round that uses a label
        which took it over, and in any other round was split between the two.
        """
        pairs = list(dict.fromkeys(chain.from_iterable(rows)))
        book = self._under_parents_of(pairs)
        aliases, classes = book.aliases, list(dict.fromkeys(book.classes))
        labels, parents = map(list, zip(*classes, strict=True))
        task = Multilabel(labels, parents if book.has_parents else None)
        ours = {_key(name) for name in [*labels, *task.names]}
        shared = any(_key(label) in ours or _key(label) in aliases for label, _ in pairs)
        if pairs and not (shared or self.entries[0].discovered):  # those may all be new themes
            raise InputError(
                f"The rows have the labels {some([as_text(n) for n, _ in pairs], 3)}, and the "
                f"codebook has {some(list(map(as_text, labels)), 3)}. They must be the same, or "
                "stand in its column was or code."
            )
        moved = {pair: found for pair in pairs if (found := aliases.get(_key(with_parent(*pair))))}
        taken = {p: aliases.get(_key(p[0]), []) for p in pairs}
        plain = [p for p in pairs if p not in moved and (_key(p[0]) in ours or not taken[p])]
        marks = matched_labels(task, [(pair,) for pair in plain])[1]
        codes = [row_columns(marks, row)[0] for row in range(len(plain))]
        new = {code: pair for code, pair in zip(codes, plain, strict=True) if code >= len(classes)}
        entries = [*book.entries, *(Entry(label, "", parent) for label, parent in new.values())]
        book = type(self)(entries)
        own = dict(enumerate(classes)) | dict(
            zip(new, book.classes[len(self.entries) :], strict=True)
        )
        today = moved | {pair: [own[code]] for pair, code in zip(plain, codes, strict=True)}
        coded = {
            _key(a): [c] for e, c in zip(entries, book.classes, strict=True) for a in e.aliases
        }
        today = {p: taken[p] for p in pairs if taken[p] == coded.get(_key(p[0]))} | today
        distinct = set(zip(rounds, rows, strict=True))
        used = {(n, c) for n, row in distinct for pair in row for c in today.get(pair, ())}

        def choices(pair: Pair, number: int) -> tuple[Pair, ...]:
            same = today.get(pair) or coded.get(_key(pair[0]), [])
            others = [other for other in taken[pair] if other not in same and pair not in moved]
            current = same and any((number, other) in used for other in others)
            return tuple(same if current else same + others)

        known = {(n, row): tuple(choices(pair, n) for pair in row) for n, row in distinct}
        return book, [known[key] for key in zip(rounds, rows, strict=True)]

    def _under_parents_of(self, pairs: Sequence[Pair]) -> Self:
        """With the rows' parents if it has none, or else with their names for its classes.

        Its own parents stand. One that it lacks is taken for that of the labels under it, and a
        label that the rows have only under another parent has moved.
        """
        pairs = [pair for pair in pairs if pair[1] is not None]
        if not self.has_parents:
            above = {_key(label): parent for label, parent in reversed(pairs)}
            parents = (
                next(
                    (above[k] for k in map(_key, [e.label, *e.aliases, *e.was]) if k in above), None
                )
                for e in self.entries
            )
            return type(self)([e._replace(parent=next(parents)) for e in self.entries])
        homes, votes = defaultdict(set), defaultdict[str, Counter[Any]](Counter)
        for label, parent in self.classes:
            homes[_key(label)].add(parent)
        for label, parent in pairs:
            votes[_key(parent)].update(homes[_key(label)])
        ours = {key: found.most_common(1)[0][0] for key, found in votes.items() if found}
        ours |= {_key(parent): parent for _, parent in self.classes}
        uses, names = Counter(_key(label) for label, _ in pairs), defaultdict(list)
        for label, parent in pairs:
            key, home = _key(label), ours.get(_key(parent))
            if uses[key] == len(homes[key]) == 1:
                (home,) = homes[key]
            if _key(home) != _key(parent):
                names[key, home].append(with_parent(label, parent))
        return type(self)(
            [
                entry._replace(aliases=(*entry.aliases, *names[_key(label), parent]))
                for entry, (label, parent) in zip(self.entries, self.classes, strict=True)
            ]
        )
