"""Prodigy shows a text with a label, and records whether a person accepted it."""

from collections.abc import Collection

from wordsmooth.sheets.labels.spelling import Names, label_key
from wordsmooth.sheets.labels.structures import written_structure
from wordsmooth.sheets.sheet import Sheet, name_key

REJECT, IGNORE = "reject", "ignore"


def verdict_columns(sheet: Sheet, taken: Collection[int]) -> list[int]:
    """The column of a person's verdicts, if the sheet has one."""
    return [
        column
        for column, name in enumerate(sheet.columns)
        if name_key(name) == "answer"
        and column not in taken
        and set(sheet.values(column)) <= {"accept", REJECT, IGNORE}
    ]


def opposite(rejected: Names, labels: set[str]) -> Names:
    """What rejecting these cells says, given the keys of all `labels`.

    With one label in all, the text is of the class "not" that. With more, its class is unknown.
    """
    label, *more = rejected
    negated = f"not {label.strip()}"
    alone = not more and labels <= {label_key(label), label_key(negated)}
    return (negated,) if alone and label.strip() and written_structure(label) is None else ()
