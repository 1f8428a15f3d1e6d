"""The sheets that `review` and `--suspects` write for a person to fill in."""

from wordsmooth.sheets.sheet import Sheet, name_key

TEXT, LABEL, SOURCE = "text", "label", "source_row"


def is_checking_sheet(sheet: Sheet) -> bool:
    """Its text and label columns are known, whatever the flags say of other files."""
    return {TEXT, LABEL, SOURCE} <= set(map(name_key, sheet.columns))
