"""The sheets that `review` and `--suspects` write for a person to fill in."""

import re

from wordsmooth.sheets.sheet import Sheet, name_key

TEXT, LABEL, SOURCE = "text", "label", "source_row"
_OURS = re.compile(rf"{TEXT}|{LABEL}|{SOURCE}|(suggestion|probability)_\d+")


def is_checking_sheet(sheet: Sheet) -> bool:
    """Its text and label columns are known, whatever the flags say of other files."""
    return {TEXT, LABEL, SOURCE} <= set(map(name_key, sheet.columns))


def side_name(name: str) -> str:
    """What a pile's own column is called in such a sheet."""
    return name + "_in_file" * bool(_OURS.fullmatch(name_key(name)))
