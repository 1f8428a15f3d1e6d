from collections import defaultdict
from pathlib import Path

from wordsmooth.files.records import read_json, read_record
from wordsmooth.smoothing.category_clusters import ClusterSettings, category_clusters
from wordsmooth.smoothing.cluster_files import write_clusters
from wordsmooth.smoothing.groups import group_names, group_of
from wordsmooth.smoothing.neighbours import Neighbours
from wordsmooth.smoothing.pooled_clusters import PooledSettings, pooled_clusters
from wordsmooth.smoothing.replacement import Member
from wordsmooth.vectors.word_vectors import WordVectors


def run(
    vectors: list[Path],
    neighbours: list[Path],
    categories: Path,
    separator: str | None,
    settings: ClusterSettings,
    out: Path,
) -> None:
    """Cluster every group's paired words at one θ, for every l, and with no spectral step."""
    labels = read_json(categories)["categories"]
    by_l: dict[float | None, dict[str, list[Member]]] = defaultdict(dict)
    vocabulary, pairs = {}, PooledSettings(settings.theta, settings.k, settings.seed)
    for name, *files in zip(group_names(labels, separator), vectors, neighbours, strict=True):
        words, near = read_record(WordVectors, files[0]), read_record(Neighbours, files[1])
        for l, members in category_clusters(words, near, settings).items():
            by_l[l][name] = members
        by_l[None][name] = pooled_clusters(words, near, pairs)
        vocabulary[name] = len(words.words)
    write_clusters(by_l, vocabulary, {c: group_of(c, separator) for c in labels}, out)
