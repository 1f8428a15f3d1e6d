from math import nan
from pathlib import Path

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.records import read_record, write_record
from wordsmooth.smoothing.cluster_files import read_clusters
from wordsmooth.smoothing.counts import WordCounts
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.smoothing.protocol import Smoothing, Task, cross_validate
from wordsmooth.svm.learner import SvmSettings


def run(
    tokens: Path,
    parts: Path,
    folds: Path,
    methods: dict[str, str],
    svm: SvmSettings,
    out: list[Path],
    clusters: Path | None = None,
    theta: float = nan,
    l: float | None = None,
    validate: bool = True,
) -> None:
    """Cross-validate at one θ and l. `methods` has the variant and method of each output."""
    table = read_record(TokenTable, tokens)
    data = WordCounts(table.counts(read_record(Parts, parts).evaluation), table.words)
    smoothing = Smoothing()
    if clusters:
        stored = read_clusters(clusters, l)
        smoothing = Smoothing(theta, nan if l is None else l, stored.clusters, stored.group_of)
    task = Task(data, read_record(Folds, folds), smoothing, svm, validate)
    for (variant, method), path in zip(methods.items(), out, strict=True):
        write_record(cross_validate(variant, method, task), path)
