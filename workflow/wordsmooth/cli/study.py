"""`wordsmooth study`."""

import os
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from wordsmooth.atomic import atomic
from wordsmooth.cli.study_config import config_for
from wordsmooth.cli.terminal import notify
from wordsmooth.errors import InputError
from wordsmooth.sheets.options import ReadOptions
from wordsmooth.wiring.config import Config, check_config, merged
from wordsmooth.wiring.location import workflow_root
from wordsmooth.wiring.locks import UNLOCK_VARIABLE


@dataclass(frozen=True)
class Request:
    file: Path | None
    output: Path
    part: str | None
    passed_on: list[str]


def run(request: Request, options: ReadOptions) -> None:
    """Write the folder's config if it has none, check it, and become Snakemake."""
    file, folder = request.file, request.output
    root, config_file = workflow_root(), folder / "config.yaml"
    template = (root / "config.yaml").read_text(encoding="utf-8")
    defaults = yaml.safe_load(template)
    entry = _corpus_entry(file, request.part, options)
    if config_file.exists():
        config = merged(defaults, _read_config(config_file))
    else:
        if file:
            _check_corpus(entry, defaults)
            template = config_for(file, entry, template)
        with atomic(config_file) as scratch:
            scratch.write_text(template, encoding="utf-8")
        notify(f"Wrote {config_file}. Edit it and run this again: only what changed reruns.")
        config = yaml.safe_load(template)

    if mirror := os.environ.get("WORDSMOOTH_MIRROR"):
        config["mirror"] = os.environ["WORDSMOOTH_MIRROR"] = str(
            Path(mirror).expanduser().resolve()
        )
    os.environ[UNLOCK_VARIABLE] = f"wordsmooth study -o {shlex.quote(str(folder))} -- --unlock"
    os.chdir(folder)
    check_config(config, root / "workflow" / "schemas" / "config.schema.yaml")
    if entry and not any(_same_corpus(entry, stored) for stored in config["corpora"].values()):
        raise InputError(
            f"{config_file} is for another file or other columns. Edit it and run this without "
            "FILE, or choose another folder."
        )
    command = ["-P", "-m", "snakemake", "--cores", "all", "--snakefile", str(root / "Snakefile")]
    os.execv(sys.executable, [sys.executable, *command, *request.passed_on])


def _corpus_entry(file: Path | None, part: str | None, options: ReadOptions) -> dict[str, Any]:
    given = {**vars(options), "text": list(options.text), "part": part}
    given = {key: value for key, value in given.items() if value}
    if not file:
        if given:
            raise InputError("Flags such as --text describe a FILE. Name one, or leave them out.")
        return {}
    if not file.is_file():
        raise InputError(f"There is no file {file}. A study needs one that it can read again.")
    return {"file": str(file.resolve()), **given}


def _same_corpus(entry: dict[str, Any], stored: dict[str, Any]) -> bool:
    stored = stored | {"file": str(Path(stored["file"]).expanduser().resolve())}
    return all(stored.get(key) == value for key, value in entry.items())


def _read_config(path: Path) -> Config:
    try:
        config = yaml.safe_load(path.read_bytes())
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from error
    if not isinstance(config, dict):
        raise InputError(f"{path} holds no settings. Delete it to start again.")
    return config


def _check_corpus(entry: dict[str, Any], config: Config) -> None:
    """Refuse a file now, with one message, that the first jobs would refuse."""
    from wordsmooth.corpora.own import OwnCorpus, read_own
    from wordsmooth.corpora.table import SplitSettings, corpus_table
    from wordsmooth.stats.folds import corpus_folds

    rows, notices = read_own(OwnCorpus(**entry))
    split = SplitSettings(config["background_share"], config["seed"])
    corpus_folds(corpus_table(rows, split), config["folds"], config["seed"])
    notify(*notices)
