"""Where each corpus and its tagger come from."""

import json
from pathlib import Path
from typing import Any

from wordsmooth.corpora.sources import BUILT_IN_VECTORS, CORPUS_SOURCES, DEFAULT_TAGGER, Source
from wordsmooth.wiring import paths
from wordsmooth.wiring.config import Config
from wordsmooth.wiring.targets import all_corpora, corpora_by_study


def source_path(config: Config, source: Source) -> str:
    """The mirror's copy of `source` if it has one, or else where its download goes."""
    if config["mirror"] and (copy := Path(config["mirror"], source.name).expanduser()).is_file():
        return str(copy.resolve())
    return paths.DOWNLOAD.format(name=source.name)


def corpus_paths(config: Config, corpus: str) -> list[str]:
    if corpus in config["corpora"]:
        return [str(Path(config["corpora"][corpus]["file"]).expanduser())]
    return [source_path(config, source) for source in CORPUS_SOURCES[corpus]]


def tagger_of(config: Config, corpus: str) -> str | None:
    """A name or folder for spaCy to load, or None for a corpus that keeps all its words."""
    name = config["corpora"].get(corpus, config).get("tagger")
    return paths.TAGGER if name == DEFAULT_TAGGER else name


def tagger_paths(config: Config, corpus: str) -> list[str]:
    """The tagger as a rule's input, unless it is an installed package."""
    tagger = tagger_of(config, corpus)
    return [tagger] if tagger and (tagger == paths.TAGGER or Path(tagger).is_dir()) else []


def contents(checkpoints: Any, corpus: str) -> dict[str, Any]:
    """The corpus's number of `texts` and its `categories`, once the checkpoint has found them."""
    return json.loads(Path(checkpoints.categories.get(corpus=corpus).output[0]).read_text())


def pretrained_paths(config: Config) -> list[str]:
    """The user's file of vectors, if they are not the built-in ones."""
    return [] if config["pretrained"] == BUILT_IN_VECTORS else [config["pretrained"]]


def checksum_files(config: Config, full: bool) -> list[str]:
    """The records of every file that the run reads."""
    files = [paths.CHECKSUMS.format(corpus=corpus) for corpus in all_corpora(config, full)]
    studies = corpora_by_study(config, full)
    tagged = [corpus for study in studies if study != "word2vec" for corpus in studies[study]]
    if any(tagger_of(config, corpus) == paths.TAGGER for corpus in tagged):
        files.append(paths.TAGGER_CHECKSUM)
    return files
