"""A record of the tables that we wrote, by which to tell later whether anyone has changed one.

It is a file for each in the user's cache folder, which holds only checksums.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from wordsmooth.files.checksum import file_checksum


def _folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "wordsmooth/outputs"


def _entry(path: Path) -> Path:
    return _folder() / hashlib.sha256(bytes(path.resolve())).hexdigest()


def record_output(path: Path) -> None:
    """With no cache folder to write to, nothing is recorded."""
    with suppress(OSError, RuntimeError):
        (entry := _entry(path)).parent.mkdir(parents=True, exist_ok=True)
        entry.write_text(file_checksum(path))


def is_untouched(path: Path) -> bool | None:
    """Whether the file is as we wrote it, or None if there is no record of that."""
    try:
        recorded = _entry(path).read_text()
    except (OSError, RuntimeError):
        return None
    return recorded == file_checksum(path)
