"""The files that stages hand to one another: JSON, and dataclasses of arrays."""

import json
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np

from wordsmooth.files.atomic import atomic
from wordsmooth.files.checksum import file_checksum

Record = TypeVar("Record")
Key = TypeVar("Key")


def write_json(value: object, path: Path) -> None:
    with atomic(path) as scratch:
        scratch.write_text(json.dumps(value))


def read_json(path: Path) -> Any:
    return json.loads(path.read_text())


def write_checksums(files: list[Path], path: Path) -> None:
    write_json({file.name: file_checksum(file) for file in files}, path)


def write_records(records: Sequence[Any], path: Path) -> None:
    """Write dataclasses as .npz: their arrays as they are, and their other fields as JSON."""
    arrays: dict[str, Any] = {}
    rest = []
    for number, record in enumerate(records):
        values = {field.name: getattr(record, field.name) for field in fields(record)}
        arrays |= {f"{number} {n}": v for n, v in values.items() if isinstance(v, np.ndarray)}
        rest.append({n: v for n, v in values.items() if not isinstance(v, np.ndarray)})
    with atomic(path) as scratch:
        np.savez(scratch, json=np.frombuffer(json.dumps(rest).encode(), np.uint8), **arrays)


def read_records(kind: type[Record], path: Path) -> list[Record]:
    """Read what `write_records` wrote, as that dataclass or as one that it extends."""
    names = get_type_hints(kind)
    with np.load(path) as stored:
        return [
            kind(**{n: rest[n] if n in rest else stored[f"{number} {n}"] for n in names})
            for number, rest in enumerate(json.loads(stored["json"].tobytes()))
        ]


def write_record(record: Any, path: Path) -> None:
    write_records([record], path)


def read_record(kind: type[Record], path: Path) -> Record:
    return read_records(kind, path)[0]


def grouped(keys: Sequence[Key], files: Sequence[Path]) -> dict[Key, list[Path]]:
    """A rule's input by key, such as the seed. `keys` has that of each file."""
    found: dict[Key, list[Path]] = {}
    for key, file in zip(keys, files, strict=True):
        found.setdefault(key, []).append(file)
    return found
