"""Names and numbers as they stand in a message."""

from collections.abc import Sequence


def short(text: str, width: int = 40) -> str:
    text = " ".join(text.split())
    return text if len(text) <= width else f"{text[: width - 1]}…"


def some(names: Sequence[str], most: int = 5) -> str:
    shown = ", ".join(f"“{short(name)}”" for name in names[:most])
    return shown + f" and {len(names) - most:,} more" * (len(names) > most)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")
