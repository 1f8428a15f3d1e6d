"""The model file: safetensors arrays under a JSON header. docs/classifier.md gives the format."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError, safe_open

from wordsmooth.classifier.model.encoder import EncoderSource, HeldEncoder
from wordsmooth.classifier.model.encoder_scorer import EncoderScorer
from wordsmooth.classifier.model.estimate import Estimate
from wordsmooth.classifier.model.memory import Memory
from wordsmooth.classifier.model.migration import Arrays, Header, migrated
from wordsmooth.classifier.model.model import Cascade, Model
from wordsmooth.classifier.model.nearness import Nearness
from wordsmooth.classifier.model.recipe import Recipe
from wordsmooth.classifier.model.scorers import PieceTables, Scorer, Tables
from wordsmooth.classifier.model.thresholds import ParentCurves, PrecisionCurve, Thresholds
from wordsmooth.classifier.model.vocabulary import Vocabulary
from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.classifier.tasks.single_label import SingleLabel
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.files.atomic import atomic
from wordsmooth.runtime.errors import InputError
from wordsmooth.text.preparation import Preparation

FORMAT = 4
_KEY = "wordsmooth"
_TASKS: dict[bool, type[Task]] = {False: SingleLabel, True: Multilabel}
_SCORERS: dict[str, Callable[..., Scorer]] = {"tables": Tables, "pieces": PieceTables}


def save_model(model: Model, path: Path) -> None:
    cascade, curve = model.cascade, model.thresholds.labels
    header = {
        "format": FORMAT,
        "task": asdict(model.task) | {"multilabel": model.task.multilabel},
        "rows": model.rows,
        "sizes": model.sizes,
        "parameters": model.parameters,
        "calibrator": model.calibrator,
        "encoder": cascade and asdict(replace(cascade.scorer.source, held=None)),
        "cascade": cascade and [cascade.gate, cascade.factors, cascade.calibrator],
        "estimate": model.estimate and asdict(model.estimate),
        "curve": curve.source,
        "familiar_from": model.familiar_from,
        "spelling": model.vocabulary.spelling,
        "notes": model.notes,
    }
    parts: dict[str, Any] = {
        "vocabulary": model.vocabulary,
        **{name: s for name, kind in _SCORERS.items() for s in model.scorers if type(s) is kind},
        "head": cascade and cascade.scorer,
        "encoder": cascade and cascade.scorer.source.held,
        "memory": model.memory,
        "preparation": model.preparation,
        "nearness": model.nearness,
        "curve": curve,
        "parent_curves": model.thresholds.parents,
    }
    arrays = {
        f"{name}.{field.name}": np.ascontiguousarray(value)
        for name, part in parts.items()
        if part
        for field in fields(part)
        if isinstance(value := getattr(part, field.name), np.ndarray)
    }
    metadata = {_KEY: json.dumps(header | {"sha256": _checksum(header, arrays)})}
    with atomic(path) as scratch:
        scratch.write_bytes(safetensors.numpy.save(arrays, metadata))


def load_model(path: Path, encoder: str | None = None, must_have_one: bool = True) -> Model:
    """Read a model. Nothing in the file is unpickled or run. Its `encoder` may have a new home.

    Naming one for a model that uses none is a mistake if it `must_have_one`.
    """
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
        header, arrays = migrated(header, arrays)
        given = header["parameters"]  # validation may have dropped the encoder that it was given
        had_one = header["encoder"] or (given.get("encoder") and not given["distil"])
        if encoder and must_have_one and not had_one:
            raise InputError(f"{path} uses no encoder, so there is none to name.")
        if encoder and header["encoder"] and encoder != header["encoder"]["name"]:
            header["encoder"] |= {"name": encoder, "revision": None}
        return _model(header, arrays)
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


def _model(header: Header, arrays: Arrays) -> Model:
    def part(kind: Callable[..., Any], name: str, **more: Any) -> Any:
        own = {key.partition(".")[2]: v for key, v in arrays.items() if key.startswith(f"{name}.")}
        return kind(**own, **more) if own else None

    task, cascade = _TASKS[header["task"].pop("multilabel")](**header["task"]), None
    if encoder := header["encoder"]:
        checksums, recipe = tuple(map(tuple, encoder["checksums"])), Recipe(**encoder["recipe"])
        recipe = replace(recipe, layers=tuple(recipe.layers))
        held = part(HeldEncoder, "encoder")
        source = EncoderSource(encoder["name"], encoder["revision"], checksums, recipe, held)
        gate, factors, calibrator = header["cascade"]
        scorer = part(EncoderScorer, "head", source=source)
        cascade = Cascade(scorer, gate, factors, type(task).calibrator(*calibrator))
    curve = part(PrecisionCurve, "curve", source=header["curve"])
    return Model(
        task=task,
        rows=header["rows"],
        sizes=header["sizes"],
        parameters=header["parameters"],
        vocabulary=part(Vocabulary, "vocabulary", spelling=header["spelling"]),
        scorers=[found for name, kind in _SCORERS.items() if (found := part(kind, name))],
        calibrator=type(task).calibrator(*header["calibrator"]),
        cascade=cascade,
        memory=part(Memory, "memory"),
        preparation=part(Preparation, "preparation"),
        nearness=part(Nearness, "nearness"),
        thresholds=Thresholds(curve, part(ParentCurves, "parent_curves")),
        familiar_from=header["familiar_from"],
        estimate=header["estimate"] and Estimate(**header["estimate"]),
        notes=header["notes"],
    )
