"""The config that `wordsmooth study` writes for a user's file."""

import re
import unicodedata
from pathlib import Path
from typing import Any

import yaml

from wordsmooth.corpora.sources import CORPUS_SOURCES
from wordsmooth.wiring.paths import RESERVED_NAMES


def config_for(file: Path, entry: dict[str, Any], template: str) -> str:
    """`template`, comments and all, set to study only this file, whose settings are `entry`."""
    name = _corpus_name(file)
    nothing: dict[str, list[str]] = {study: [] for study in yaml.safe_load(template)["studies"]}
    blocks = {
        "studies": {study: [] if study == "sensitivity" else [name] for study in nothing},
        "full": nothing | {"sensitivity": [name]},
        "corpora": {name: entry | {"tagger": None}},
    }
    for key, value in blocks.items():
        flow = False if key == "corpora" else None
        block = yaml.safe_dump(
            {key: value}, sort_keys=False, allow_unicode=True, default_flow_style=flow, width=1000
        )
        before, after = re.split(rf"(?m)^{key}:.*\n(?:  .*\n)*", template)
        template = before + block + after
    return template


def _corpus_name(file: Path) -> str:
    plain = unicodedata.normalize("NFKD", file.name.partition(".")[0]).encode("ascii", "ignore")
    name = re.sub(r"\W+", "_", plain.decode()).strip("_")[:40]
    taken = name.lower() in ("", *CORPUS_SOURCES, *RESERVED_NAMES)
    return f"my_{name or 'corpus'}" if taken else name
