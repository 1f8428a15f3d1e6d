"""Check the config before any job starts."""

import difflib
import math
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError, validators

from wordsmooth.corpora.sources import BUILT_IN_VECTORS, CORPUS_SOURCES
from wordsmooth.runtime.errors import InputError
from wordsmooth.wiring.paths import RESERVED_NAMES

Config = dict[str, Any]

# JSON Schema takes 5.0 for an integer, and lets YAML's .nan pass every bound.
_Validator = validators.extend(
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine_many(
        {
            "integer": lambda _, value: type(value) is int,
            "number": lambda _, value: type(value) in (int, float) and math.isfinite(value),
        }
    ),
)


def merged(base: Config, changes: Config) -> Config:
    """Apply `changes` as Snakemake does: mappings merge, and anything else replaces."""
    return base | {
        key: merged(base[key], value)
        if isinstance(value, dict) and isinstance(base.get(key), dict)
        else value
        for key, value in changes.items()
    }


def check_config(config: Config, schema: Path) -> None:
    """Raise an `InputError` that names every unknown key and impossible value.

    Text that should be a number becomes one: --config passes every nested value as text.
    """
    validator = _Validator(yaml.safe_load(schema.read_text(encoding="utf-8")))
    for error in list(validator.iter_errors(config)):
        if error.validator == "type" and isinstance(error.instance, str) and error.absolute_path:
            *parents, key = error.absolute_path
            reduce(getitem, parents, config)[key] = _as_typed(error.instance)
    errors = validator.iter_errors(config)
    problems = [line for error in errors for line in _explain(error)] or list(_conflicts(config))
    if problems:
        raise InputError("\n  ".join(["The config is not valid:", *sorted(set(problems))]))


def _as_typed(text: str) -> object:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return {"true": True, "false": False, "null": None}.get(text.lower(), text)


def _suggest(name: object, known: list[str]) -> str:
    close = difflib.get_close_matches(str(name), known, n=1)
    return f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}."


def _explain(error: ValidationError) -> Iterator[str]:
    path = [str(step) for step in error.absolute_path if not isinstance(step, int)]
    schema: Any = error.schema
    instance: Any = error.instance
    if error.validator == "additionalProperties":
        known = list(schema["properties"])
        for key in set(instance) - set(known):
            yield f"{'.'.join([*path, str(key)])}: unknown key; {_suggest(key, known)}"
    else:
        yield f"{'.'.join(path)}: {error.message}. {schema.get('description', '')}".strip()


def _conflicts(config: Config) -> Iterator[str]:
    """What a schema cannot say: names that must exist, or must not."""
    for name, corpus in config["corpora"].items():
        if name in CORPUS_SOURCES:
            yield f"corpora.{name}: a built-in corpus has this name; choose another."
        if name in RESERVED_NAMES:
            yield f"corpora.{name}: a folder of the results has this name; choose another."
        if not Path(corpus["file"]).expanduser().is_file():
            yield f"corpora.{name}.file: there is no file {corpus['file']}."
    known = [*CORPUS_SOURCES, *config["corpora"]]
    lists = {f"{run}.{s}": names for run in ("studies", "full") for s, names in config[run].items()}
    lists["benchmark.corpora"] = config["benchmark"]["corpora"]
    lists["scaling"] = [curve["corpus"] for curve in config["scaling"]]
    for key, names in lists.items():
        for name in set(names) - set(known):
            yield f"{key}: unknown corpus {name}; {_suggest(name, known)}"
    if config["pretrained"] != BUILT_IN_VECTORS and not Path(config["pretrained"]).is_file():
        yield f"pretrained: there is no file {config['pretrained']}."
    if config["mirror"] and not Path(config["mirror"]).expanduser().is_dir():
        yield f"mirror (or WORDSMOOTH_MIRROR): there is no folder {config['mirror']}."


def seeded(wildcards: Any, settings: Config) -> Config:
    return {**settings, "seed": int(wildcards.seed)}
