"""The files of each set in the benchmark."""

import fileinput
import re
from pathlib import Path

from wordsmooth.runtime.errors import InputError
from wordsmooth.wiring import paths
from wordsmooth.wiring.config import Config


def benchmark_sets(config: Config) -> dict[str, list[str]]:
    """By name: a corpus table, or the train, test and perhaps unlabelled files in a folder."""
    settings = config["benchmark"]
    if not settings["folder"]:
        return {name: [paths.CORPUS.format(corpus=name)] for name in settings["corpora"]}
    return {n: f for n, f in _in_folder(settings["folder"]).items() if not _has_several(f[0])}


def several_label_sets(config: Config) -> dict[str, list[str]]:
    """By name: such files whose column is called `labels`, or the folder of a public set."""
    settings = config["benchmark"]
    if settings["folder"]:
        return {n: f for n, f in _in_folder(settings["folder"]).items() if _has_several(f[0])}

    def public(name: str) -> str:
        copy = Path(config["mirror"] or "", "multilabel", name).expanduser().resolve()
        return (
            str(copy) if config["mirror"] and copy.is_dir() else paths.PUBLIC_SET.format(set=name)
        )

    return {name: [public(name)] for name in settings["several_labels"]}


def several_label_models(config: Config) -> list[str]:
    able = ("word_char_svm", "fasttext", "wordsmooth", "wordsmooth_one_label")
    return [m for m in able if m.removesuffix("_one_label") in config["benchmark"]["models"]]


def own_models(config: Config) -> list[str]:
    return [model for model in config["benchmark"]["models"] if model.startswith("wordsmooth")]


def codebook_of(config: Config, name: str) -> list[str]:
    """The codebook.csv beside a set's files or in the mirror's codebooks/, if there is one."""
    beside = Path(benchmark_sets(config)[name][0]).with_name("codebook.csv")
    mirrored = [Path(config["mirror"], "codebooks", f"{name}.csv")] if config["mirror"] else []
    return [str(p.resolve()) for p in (beside, *map(Path.expanduser, mirrored)) if p.is_file()][:1]


def benchmark_results(config: Config) -> list[str]:
    one = paths.BENCHMARK_PLOT.files if benchmark_sets(config) else []
    if one and own_models(config):
        one = one + paths.NO_LABELS_TABLE.files
    several = several_label_sets(config) and several_label_models(config)
    return one + (paths.SEVERAL_LABELS_TABLE.files if several else [])


def _has_several(path: str) -> bool:
    with fileinput.hook_compressed(path, "rb") as file:
        return b"labels" in re.findall(rb"\w+", file.readline().lower())


def _in_folder(name: str) -> dict[str, list[str]]:
    root = Path(name).expanduser().resolve()
    sets = {}
    for folder in sorted({train.parent for train in root.glob("*/train.csv*")}):
        train, test, unlabelled = (
            sorted(map(str, folder.glob(f"{name}.csv*")))[:1]
            for name in ("train", "test", "unlabelled")
        )
        if not test or not re.fullmatch(paths.WILDCARDS["set"], folder.name):
            raise InputError(
                f"{folder} needs a test.csv, and a name of letters, digits, _, . and -."
            )
        sets[folder.name] = train + test + unlabelled
    if not sets:
        raise InputError(f"benchmark.folder: no folder in {root} has a train.csv or train.csv.gz.")
    return sets
