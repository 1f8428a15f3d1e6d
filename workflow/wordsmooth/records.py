"""The files that stages hand to one another: JSON, and dataclasses of arrays."""

import json
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np

from wordsmooth.atomic import atomic
from wordsmooth.checksum import file_checksum

Record = TypeVar("Record")


def write_json(value: object, path: Path) -> None:
    with atomic(path) as scratch:
        scratch.write_text(json.dumps(value))


def read_json(path: Path) -> Any:
    return json.loads(path.read_text())


def write_checksums(files: list[Path], path: Path) -> None:
    write_json({file.name: file_checksum(file) for file in files}, path)


def write_record(record: Any, path: Path) -> None:
    """Write a dataclass as .npz: its arrays as they are, and its other fields as JSON."""
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    arrays: dict[str, Any] = {n: v for n, v in values.items() if isinstance(v, np.ndarray)}
    rest = json.dumps({name: value for name, value in values.items() if name not in arrays})
    with atomic(path) as scratch:
        np.savez(scratch, json=np.frombuffer(rest.encode(), np.uint8), **arrays)


def read_record(kind: type[Record], path: Path) -> Record:
    """Read what `write_record` wrote, as that dataclass or as one that it extends."""
    with np.load(path) as stored:
        arrays = dict(stored)
    values = json.loads(arrays.pop("json").tobytes()) | arrays
    return kind(**{name: values[name] for name in get_type_hints(kind)})


def per_seed(files: list[Path], seeds: list[int]) -> dict[int, list[Path]]:
    """Cut a rule's input, which lists as many files for each seed in turn."""
    each = len(files) // len(seeds)
    return {seed: files[n * each : (n + 1) * each] for n, seed in enumerate(seeds)}
