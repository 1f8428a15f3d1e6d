"""What a run used and what it cost."""

import platform
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path

import pandas as pd

_PACKAGES = (
    "wordsmooth",
    "snakemake",
    "gensim",
    "scikit-learn",
    "spacy",
    "tomotopy",
    "numpy",
    "scipy",
    "pandas",
    "wordllama",
)


def versions() -> dict[str, str]:
    return {
        "Python": f"{platform.python_version()} on {platform.system()} {platform.machine()}",
        # A conda environment for the jobs has neither Snakemake nor this package installed.
        **{name: found.version for name in _PACKAGES for found in distributions(name=name)},
    }


def stage_costs(records: Iterable[Path]) -> pd.DataFrame:
    """Sum Snakemake's benchmark records by rule, which is the name of a record's folder."""
    jobs = pd.DataFrame(
        [
            (path.parent.name, *pd.read_csv(path, sep="\t", na_values="-").loc[0, ["s", "max_rss"]])
            for path in records
        ],
        columns=["stage", "seconds", "megabytes"],
    )
    costs = jobs.groupby("stage").agg(
        jobs=("seconds", "count"), seconds=("seconds", "sum"), peak_MB=("megabytes", "max")
    )
    return costs.fillna(0).round().astype(int).sort_values("seconds", ascending=False).reset_index()
