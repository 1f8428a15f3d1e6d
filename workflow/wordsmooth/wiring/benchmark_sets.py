"""The files of each set in the benchmark."""

import re
from pathlib import Path

from wordsmooth.errors import InputError
from wordsmooth.wiring import paths
from wordsmooth.wiring.config import Config


def benchmark_sets(config: Config) -> dict[str, list[str]]:
    """By name: a corpus table, or the train, test and perhaps unlabelled files in a folder."""
    settings = config["benchmark"]
    if not settings["folder"]:
        return {name: [paths.CORPUS.format(corpus=name)] for name in settings["corpora"]}
    root = Path(settings["folder"]).expanduser().resolve()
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
