from pathlib import Path

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.records import read_record, write_record
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.curves.protocol import Sources, learning_curve
from wordsmooth.svm.learner import SvmSettings


def run(
    tokens: Path,
    folds: Path,
    learned: Path | None,
    variant: str,
    method: str,
    l: float | None,
    sizes: list[int],
    svm: SvmSettings | None,
    seed: int,
    threads: int,
    out: Path,
) -> None:
    """Score one variant at each size."""
    sources = Sources(
        read_parquet(tokens),
        read_record(Folds, folds),
        svm=svm,
        seed=seed,
        learned=learned,
        l=l,
        jobs=threads,
    )
    write_record(learning_curve(variant, method, sources, sizes), out)
