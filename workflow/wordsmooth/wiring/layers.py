"""Build the config from its layers: the defaults, a study's folder, and the command line."""

import copy
import os
from collections.abc import Iterable
from pathlib import Path

import yaml

from wordsmooth.corpora.sources import BUILT_IN_VECTORS
from wordsmooth.runtime.errors import InputError
from wordsmooth.wiring.config import Config, check_config, merged


def read_config(path: Path) -> Config:
    try:
        config = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from error
    if not isinstance(config, dict):
        raise InputError(f"{path} holds no settings. Delete it to start again.")
    return config


def layered_config(
    root: Path, own: Path | None, files: Iterable[Path], values: Config, imported: bool = False
) -> Config:
    """The checked config. `root` has the Snakefile, and `own` is a study folder's config.

    `files` are those of --configfile, and `values` come from --config or an importing workflow.
    When `imported`, paths become absolute, or the module's prefix would be put before them.
    """
    config: Config = {}
    stored = [root / "config.yaml", *([own] if own else [])]
    for path in [*stored, *files]:
        layer = _anchored(read_config(path), path.parent)
        whole = path in stored or {"studies", "full", "smoothing", "word2vec"} <= set(layer)
        if whole and "format" not in layer:
            # A stored study keeps the defaults of its time, so that its results stay its own.
            config = merged(config, read_config(root / "workflow" / "format-1.yaml"))
        config = merged(config, layer)
    config = _anchored(merged(config, values), Path(), absolute=imported)
    config["mirror"] = os.environ.get("WORDSMOOTH_MIRROR") or config["mirror"]
    check_config(config, root / "workflow" / "schemas" / "config.schema.yaml")
    config["benchmark"]["folder"] = (
        os.environ.get("WORDSMOOTH_SETS") or config["benchmark"]["folder"]
    )
    return config


def _anchored(layer: Config, folder: Path, absolute: bool = False) -> Config:
    """`layer`, whose relative paths start from `folder`, with paths from the working folder."""
    layer = copy.deepcopy(layer)
    benchmark = layer.get("benchmark")
    named = [layer.get("corpora"), isinstance(benchmark, dict) and benchmark.get("other_encoders")]
    holders = [layer, benchmark, *(v for n in named if isinstance(n, dict) for v in n.values())]
    for holder in (holder for holder in holders if isinstance(holder, dict)):
        for key, value in holder.items():
            if not isinstance(value, str) or not value:
                continue
            path = folder / Path(value).expanduser()
            if key in ("mirror", "folder", "tagger") and value == "null":  # as --config passes it
                holder[key] = None
            elif (
                key in ("file", "mirror", "folder")
                or (key == "pretrained" and value != BUILT_IN_VECTORS)
                or (key in ("tagger", "encoder") and path.is_dir())  # or else it is a name
            ):
                whole = os.path.normpath(folder.resolve() / Path(value).expanduser())
                stays_whole = absolute or Path(value).expanduser().is_absolute()
                holder[key] = whole if stays_whole else os.path.relpath(whole)
    return layer
