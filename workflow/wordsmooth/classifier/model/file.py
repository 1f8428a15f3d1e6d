"""The model file: safetensors arrays under a JSON header. docs/classifier.md gives the format."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError, safe_open

from wordsmooth.atomic import atomic
from wordsmooth.classifier.model.calibration import Correction, LabelCorrection
from wordsmooth.classifier.model.encoder import EncoderSource
from wordsmooth.classifier.model.estimate import Estimate
from wordsmooth.classifier.model.head import Cascade, EncoderHead
from wordsmooth.classifier.model.migration import from_format_1
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.nearness import Nearness
from wordsmooth.classifier.model.parent_curves import ParentCurves
from wordsmooth.classifier.model.pieces import PieceTables
from wordsmooth.classifier.model.precision import PrecisionCurve
from wordsmooth.classifier.model.promises import Promises
from wordsmooth.classifier.model.recipe import Recipe
from wordsmooth.classifier.model.stock import StockAnswers
from wordsmooth.classifier.model.tables import Tables
from wordsmooth.classifier.model.targets import Targets
from wordsmooth.classifier.model.vocabulary import Vocabulary
from wordsmooth.errors import InputError

FORMAT = 2
_KEY = "wordsmooth"
_PARTS = ("vocabulary", "tables", "pieces", "head", "nearness", "stock")

Header = dict[str, Any]
Arrays = dict[str, np.ndarray]


def save_model(model: Model, path: Path) -> None:
    header = {
        "format": FORMAT,
        "targets": asdict(model.targets),
        "rows": model.rows,
        "sizes": model.sizes,
        "assumed": model.assumed,
        "correction": model.correction,
        "encoder": asdict(model.head.source) if model.head else None,
        "cascade": asdict(model.head.cascade) if model.head else None,
        "estimate": asdict(model.estimate) if model.estimate else None,
        "curve": model.promises.labels.source,
        "fold": model.fold,
        "notes": model.notes,
    }
    parts = {name: getattr(model, name) for name in _PARTS}
    parts |= {"curve": model.promises.labels, "parent_curves": model.promises.parents}
    arrays = {
        f"{name}.{field.name}": np.ascontiguousarray(value)
        for name, part in parts.items()
        if part
        for field in fields(part)
        if isinstance(value := getattr(part, field.name), np.ndarray)
    }
    arrays["seen"] = model.seen
    metadata = {_KEY: json.dumps(header | {"sha256": _checksum(header, arrays)})}
    with atomic(path) as scratch:
        scratch.write_bytes(safetensors.numpy.save(arrays, metadata))


def load_model(path: Path) -> Model:
    """Read a model. Nothing in the file is unpickled or run."""
    if not path.is_file():
        raise InputError(f"There is no model file {path}.")
    try:
        with safe_open(path, "numpy") as file:
            header = json.loads((file.metadata() or {})[_KEY])
            if header["format"] > FORMAT:
                raise InputError(
                    f"{path} has model format {header['format']}, and this wordsmooth reads up to "
                    f"format {FORMAT}. Upgrade wordsmooth."
                )
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if header.pop("sha256") != _checksum(header, arrays):
            raise InputError(f"{path} is damaged: its checksum is wrong. Copy or train it again.")
        return _READERS[header["format"]](header, arrays)
    except InputError:
        raise
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path} is not a wordsmooth model, or is damaged.") from error


def _checksum(header: Header, arrays: Arrays) -> str:
    digest = hashlib.sha256(json.dumps(header).encode())
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype} {array.shape}".encode())
        digest.update(array.data)
    return digest.hexdigest()


def _part(arrays: Arrays, name: str) -> dict[str, Any]:
    return {key.partition(".")[2]: v for key, v in arrays.items() if key.startswith(f"{name}.")}


def _read_format_2(header: Header, arrays: Arrays) -> Model:
    head, targets = None, Targets(**header["targets"])
    correction = LabelCorrection if targets.several else Correction
    if encoder := header["encoder"]:
        checksums, cascade = tuple(map(tuple, encoder["checksums"])), header["cascade"]
        recipe = Recipe(**encoder["recipe"])
        head = EncoderHead(
            source=EncoderSource(encoder["name"], encoder["revision"], checksums, recipe),
            cascade=Cascade(
                cascade["gate"], cascade["factors"], correction(*cascade["correction"])
            ),
            **_part(arrays, "head"),
        )
    pieces, parents = _part(arrays, "pieces"), _part(arrays, "parent_curves")
    curve = PrecisionCurve(**_part(arrays, "curve"), source=header["curve"])
    nearness, stock = _part(arrays, "nearness"), _part(arrays, "stock")
    return Model(
        targets=targets,
        rows=header["rows"],
        assumed=header["assumed"],
        sizes=header["sizes"],
        seen=arrays["seen"],
        vocabulary=Vocabulary(**_part(arrays, "vocabulary")),
        tables=Tables(**_part(arrays, "tables")),
        pieces=PieceTables(**pieces) if pieces else None,
        head=head,
        nearness=Nearness(**nearness) if nearness else None,
        stock=StockAnswers(**stock) if stock else None,
        correction=correction(*header["correction"]),
        promises=Promises(curve, ParentCurves(**parents) if parents else None),
        estimate=Estimate(**header["estimate"]) if header["estimate"] else None,
        fold=header["fold"],
        notes=header["notes"],
    )


_READERS: dict[int, Callable[[Header, Arrays], Model]] = {
    1: lambda header, arrays: _read_format_2(*from_format_1(header, arrays)),
    2: _read_format_2,
}
