"""A codebook's entries, from a table as people write it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.spelling import JOINER, label_key, label_words
from wordsmooth.sheets.sheet import as_text, listing, name_key

# What a column may be called, by its role, with the likeliest name first.
_NAMES = {
    "label": "label|labels|name|code label|code name|subtheme|subcategory|subcode|theme|themes|"
    "topic|topics|tag|tags|class|category|categories|code|codes",
    "description": "description|definition|meaning|explanation|memo",
    "parent": "parent|net|group|code group",
    "was": "was",
    "size": "texts",
    "code": "code|codes|number|id|value",
}
HEADINGS = frozenset("|".join(_NAMES.values()).split("|")) - {"texts"}
LABEL_HEADINGS = frozenset(_NAMES["label"].split("|"))
_NET = re.compile(r"(?i:[(\[](sub)?net[)\]]|^(sub)?net ?:)|^NET\b|\bNET$")
# A single space is a slip.
_INDENT = re.compile(r"\s*[-*•]\s+|\s{2,}|\t|")


class Entry(NamedTuple):
    """Files may call it by its `aliases`: its code, and the earlier labels that it takes over.

    It is `discovered` if it is from a table that `discover` wrote.
    """

    label: Any
    description: str = ""
    parent: Any = None
    aliases: tuple[str, ...] = ()
    discovered: bool = False


def column_roles(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> dict[str, int]:
    """The column that has each role, if one has.

    Of several that could hold the labels, such as Theme and Code, the one with the most different
    words does, and one with fewer holds their parents.
    """
    keys = [name_key(name).replace("_", " ").replace("sub-", "sub") for name in columns]
    values = [{as_text(row[c]).strip() for row in rows} - {""} for c in range(len(columns))]
    worded = [2 * sum(map(bool, map(label_words, own))) > len(own) for own in values]
    named = {
        role: [keys.index(name) for name in names.split("|") if name in keys]
        for role, names in _NAMES.items()
    }
    if not named["label"]:
        raise InputError(
            f"A codebook needs a column called label. Its columns:\n{listing(columns, rows)}"
        )
    label = max(named["label"], key=lambda c: (keys[c] == "label", worded[c], len(values[c])))
    named["parent"] += [
        c for c in named["label"] if worded[c] and len(values[c]) < len(values[label])
    ]
    prose = [c for c, own in enumerate(values) if 2 * sum(" " in v for v in own) > len(rows)]
    unnamed = [c for c in prose if keys[c] not in HEADINGS]
    named["description"] += unnamed * (len(unnamed) == 1)
    roles = {"label": label}
    for role, found in named.items():
        if free := [column for column in found if column not in roles.values()]:
            roles.setdefault(role, free[0])
    return roles


def entries_of(rows: Sequence[Sequence[Any]], roles: dict[str, int]) -> list[Entry]:
    """One for each row with a label, unless that is a heading: the parent of the rows below it.

    A heading is marked as a net, or has indented rows below it, or is a parent with no label.
    """
    spellings: dict[tuple[str, str], Any] = {}

    def tidy(value: Any, role: str) -> Any:
        if not as_text(value).strip():
            return None
        value = " ".join(value.split()) if isinstance(value, str) else value
        return spellings.setdefault((role, label_key(as_text(value))), value)

    cells = [{role: row[column] for role, column in roles.items()} for row in rows]
    indents = [_INDENT.findall(as_text(row["label"]))[0] for row in cells]
    entries, headings = [], dict[int, Any]()
    for row, indent, following in zip(cells, indents, [*indents[1:], ""], strict=False):
        label = row["label"].removeprefix(indent) if indent else row["label"]
        if any(indents):
            headings = {depth: name for depth, name in headings.items() if depth < len(indent)}
        if _NET.search(as_text(label)) or len(following) > len(indent):
            headings[len(indent)] = _NET.sub("", as_text(label)).strip(" :-")
        elif not as_text(label).strip():
            headings[len(indent)] = row.get("parent")
        else:
            above = headings[max(headings)] if headings else None
            parent = tidy(row.get("parent"), "parent")
            if "size" in roles:  # themes that were given one label are one, under any headings
                parent = spellings.setdefault(("heading", label_key(as_text(label))), parent)
            names = [as_text(row.get("code")), *as_text(row.get("was")).split(JOINER.strip())]
            entries.append(
                Entry(
                    tidy(label, "label"),
                    as_text(row.get("description")).strip(),
                    tidy(above, "parent") if parent is None else parent,
                    tuple(filter(None, map(str.strip, names))),
                    "size" in roles,
                )
            )
    return entries
