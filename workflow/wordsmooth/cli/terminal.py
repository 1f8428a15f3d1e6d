"""Print users' text so that a terminal shows it and never obeys it."""

import re
import sys
from collections.abc import Sequence
from typing import TextIO

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def escaped(text: str) -> str:
    return _CONTROL.sub(lambda match: f"\\x{ord(match[0]):02x}", text)


def _print(lines: Sequence[str], stream: TextIO) -> None:
    for line in lines:
        encoding = stream.encoding or "utf-8"
        print(
            escaped(line).encode(encoding, "backslashreplace").decode(encoding),
            file=stream,
            flush=True,
        )


def say(*lines: str) -> None:
    """Results go to standard output."""
    _print(lines, sys.stdout)


def notify(*lines: str) -> None:
    """Progress and notices go to standard error."""
    _print(lines, sys.stderr)
