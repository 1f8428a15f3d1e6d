"""Keep a spreadsheet from running a CSV cell as a formula."""

import re

# Apostrophes before a formula sign get one more too, so that `unguard` is an exact inverse.
_RISKY = re.compile(r"'*(\s*[=+\-@]|[\t\r])")
_NUMBER = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?%?")


def guard(cell: str) -> str:
    """Put an apostrophe before a cell that could be taken for a formula. Numbers are left."""
    return f"'{cell}" if _RISKY.match(cell) and not _NUMBER.fullmatch(cell) else cell


def unguard(cell: str) -> str:
    """Undo `guard`."""
    return cell[1:] if cell.startswith("'") and guard(cell[1:]) == cell else cell
