"""A cell that holds a list or an object is data, and never the name of a class."""

import ast
import json
import re
from collections.abc import Collection, Sequence
from contextlib import suppress

from wordsmooth.sheets.labels.spelling import NONE_OF_THESE, Names, label_key
from wordsmooth.sheets.sheet import as_text

_QUOTED = r"""(?:'[^']*'|"[^"]*")"""
_NUMPY = re.compile(
    rf"\[\s*(?:(?:{_QUOTED}|[-\d.]+|True|False)\s+)+(?:{_QUOTED}|[-\d.]+|True|False)\s*\]"
)
# How NumPy and R wrap what is otherwise Python's notation.
_WRAPPED = re.compile(rf"np\.\w+\(({_QUOTED}|[-\d.]+)\)")
_CALL = re.compile(r"(?:c|array|list)\((.*?)(?:,\s*dtype=.*)?\)", re.DOTALL)
_BRACKETS = ("[]", "{}")
_NAMING_KEYS = ("choices", "labels", "label", "accept", "cats", "name", "value", "result")


class SpanError(ValueError):
    """The labels belong to parts of a text."""


class Leaf(str):
    """The label at the end of a path through a taxonomy, with those `above` it."""

    above: Names = ()


def written_structure(text: str) -> object:
    """The list or object that JSON, Python, NumPy or R wrote as this text; or else None."""
    text = text.strip()
    if not text.endswith(("]", "}", ")")):
        return None
    text = _WRAPPED.sub(r"\1", text)
    if call := _CALL.fullmatch(text):
        text = call[1] if call[1].startswith("[") else f"[{call[1]}]"
    if _NUMPY.fullmatch(text):  # Python would run its strings together
        text = "[" + ",".join(re.findall(rf"{_QUOTED}|[^\s\[\]]+", text)) + "]"
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if isinstance(found := parse(text), list | tuple | set | dict):
                return sorted(found, key=str) if isinstance(found, set) else found
    return None


def bare_lists(cells: Collection[str]) -> dict[str, Names]:
    """Lists without quotes, as Java and PostgreSQL write them. Alone, `[Bug]` is just a label."""
    texts = {cell: cell.strip() for cell in cells if cell.strip()}
    if all(t[0] + t[-1] in _BRACKETS for t in texts.values()) and any("," in t for t in cells):
        return {c: tuple(n.strip(' "') for n in t[1:-1].split(",")) for c, t in texts.items()}
    return {}


def names_in(structure: object) -> Names:
    """The labels in a list or an object. It raises `ValueError` if they cannot be told."""
    if _is_span(structure):
        raise SpanError
    if isinstance(structure, list | tuple):
        return tuple(name for inner in structure for name in names_in(inner))
    if not isinstance(structure, dict):
        return (as_text(structure),)
    if isinstance(paths := structure.get("taxonomy"), str | list):
        return tuple(_leaf(names_in(path)) for path in (paths if type(paths) is list else [paths]))
    for key in _NAMING_KEYS:
        if isinstance(structure.get(key), str | list | dict):
            return names_in(structure[key])
    if all(isinstance(v, int | float | None) and (v or 0) in (0, 1) for v in structure.values()):
        marked = tuple(as_text(name) for name, mark in structure.items() if mark)
        return marked or (NONE_OF_THESE,) * bool(structure)
    if len(structure) == 1 and isinstance(
        inner := next(iter(structure.values())), str | list | dict
    ):
        return names_in(inner)
    raise ValueError(structure)


def _is_span(structure: object) -> bool:
    """Whether it has a start, an end and a label, as doccano, Prodigy and Label Studio write it."""
    match structure:
        case [int(), int(), str()] | {"start_offset": int(), "end_offset": int()}:
            return True
        case {"start": int(), "end": int(), **rest}:
            return "label" in rest or "text" in rest or "labels" in rest
    return False


def _leaf(path: Names) -> Leaf:
    *above, label = path
    leaf = Leaf(label)
    leaf.above = tuple(above)
    return leaf


def taxonomy_parents(rows: Sequence[Names]) -> list[Names]:
    """The parent of each label of each row, if any label has one. A top one is its own."""
    if not any(isinstance(label, Leaf) and label.above for row in rows for label in row):
        return [()] * len(rows)
    return [
        tuple(" > ".join(label.above or [label]) for label in row if isinstance(label, Leaf))
        for row in rows
    ]


def are_vectors(lists: Collection[Names]) -> bool:
    """Whether each list has a mark or a score for every class, and so names none of them."""
    lists = [found for found in lists if found]
    values = {label_key(name) for found in lists for name in found}
    numbers = all(re.fullmatch(r"[01]|0?\.\d+|true|false|[\d.]+e-\d+", value) for value in values)
    return numbers and len(lengths := set(map(len, lists))) == 1 and min(lengths) > 1
