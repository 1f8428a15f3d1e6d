"""From a file, perhaps compressed, to its lines of text."""

import bz2
import gzip
import io
import lzma
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from wordsmooth.errors import InputError

MAX_LINE_CHARACTERS = 10_000_000
_BLOCK = 2**20
# With a longer list, short Western files are taken for Cyrillic or Japanese ones.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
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


def find_encoding(path: Path, name: str) -> str:
    """Judge by the first block that is not plain ASCII, wherever it is."""
    with _open(path) as file:
        while (block := file.read(_BLOCK)) and block.isascii() and b"\0" not in block:
            pass
        rest = file.readline(_BLOCK)
    if not block:
        return "utf_8"
    # A UTF-16 line ends one byte after its newline byte.
    sample = block + rest + b"\0" * (len(rest) % 2)
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    if not matches:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. {_NAME_ENCODING}")
    match = min(matches, key=lambda match: match.encoding != "utf_8")
    return "utf_8_sig" if match.encoding == "utf_8" and match.bom else match.encoding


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
