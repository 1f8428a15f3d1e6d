"""How the user says that a file is to be read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """The user's flags. A column is a name, or a number from 1."""

    text: tuple[str, ...] = ()
    label: tuple[str, ...] = ()
    no_header: bool = False
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    label_range: tuple[str, ...] = ()
    label_separator: str | None = None
    blank_means_none: bool = False
    row_per_label: bool = False
    parent: tuple[str, ...] = ()
