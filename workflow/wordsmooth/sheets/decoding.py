"""From a file, perhaps compressed, to its lines of text."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

import chardet

from wordsmooth.runtime.errors import InputError

MAX_LINE_CHARACTERS = 10_000_000
_BLOCK = 2**16
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("gb18030", "big5", "cp932", "cp949"),
]
# Short Western text can score higher as cp1250, so cp1252 wins with this share of that score.
_NEAR_TIE = 0.7
_FENCE = re.compile(r"```\w*\s*")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_NAME_ENCODING = "Name its encoding, as in --encoding cp1251, or save it as UTF-8."


def _only_member(path: Path, mode: str) -> IO[bytes]:
    with zipfile.ZipFile(path) as archive:
        files = [m for m in archive.infolist() if not m.is_dir() and "__MACOSX" not in m.filename]
        if len(files) != 1:
            raise InputError(f"{path} holds {len(files)} files. Unpack it and name one.")
        return archive.open(files[0])


OPENERS: dict[str, Callable[[Path, str], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zip": _only_member,
}


def _open(path: Path) -> IO[bytes]:
    return OPENERS.get(path.suffix.lower(), Path.open)(path, "rb")


def _without_stray_nuls(block: bytes) -> bytes:
    """Blank out a few NULs. UTF-16 keeps its one at every line end, and binary data its many."""
    if b"\0" not in block:
        return block
    stray = 2 * block.count(b"\n\0") < max(block.count(b"\n"), 1) and 10 * block.count(0) < len(
        block
    )
    return block.replace(b"\0", b" ") if stray else block


def is_fence(line: str) -> bool:
    """Whether it opens or closes a block of Markdown, as around a table copied from a chat."""
    return _FENCE.fullmatch(line) is not None


def find_encoding(path: Path, name: str, given: str | None) -> tuple[str, str]:
    """The file's encoding, and a line that shows whether that is right, if it was a guess.

    A byte-order mark outranks the `given` one.
    """
    with _open(path) as file:
        if given and not file.read(3).startswith(_MARKS):
            return given, ""
    with _open(path) as file:  # plain ASCII reads alike in all, so the sample starts after it
        while (block := _without_stray_nuls(file.read(_BLOCK) + file.readline(_BLOCK))).isascii():
            if not block:
                return "utf-8", ""
            if b"\0" in block:
                break
    if b"\0" not in block:  # ASCII lines would only drown the evidence of the others
        block = b"".join(line for line in block.splitlines(keepends=True) if not line.isascii())
    best, *others = chardet.detect_all(
        block, ignore_threshold=True, include_encodings=_ENCODINGS, compat_names=False
    )
    close = {o["encoding"] for o in others if o["confidence"] > _NEAR_TIE * best["confidence"]}
    encoding = "cp1252" if best["encoding"] == "cp1250" and "cp1252" in close else best["encoding"]
    if not encoding:
        raise InputError(f"{name} does not look like text. If it is: {_NAME_ENCODING}")
    encoding = encoding.replace("big5hkscs", "cp950")  # Windows' form of Big5
    decoded = [] if encoding.startswith("utf") else block.decode(encoding, "replace").splitlines()
    return encoding, next((line for line in decoded if not line.isascii()), "")


def lines(path: Path, name: str, encoding: str) -> Iterator[str]:
    """The file's lines, with their endings."""
    with _open(path) as file:
        try:
            text = io.TextIOWrapper(file, encoding, newline="")
        except LookupError as error:
            raise InputError(f"--encoding {encoding} is not a known encoding.") from error
        number = 0
        try:
            while line := text.readline(MAX_LINE_CHARACTERS):
                number += 1
                if len(line) == MAX_LINE_CHARACTERS:
                    raise InputError(
                        f"{name}, line {number} is over the limit of "
                        f"{MAX_LINE_CHARACTERS:,} characters."
                    )
                yield line.removeprefix("\ufeff")
        except UnicodeError as error:
            raise InputError(
                f"{name} is not {encoding} after line {number}. {_NAME_ENCODING}"
            ) from error
