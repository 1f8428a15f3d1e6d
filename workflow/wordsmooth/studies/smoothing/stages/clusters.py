from pathlib import Path

from wordsmooth.records import read_json, read_record
from wordsmooth.smoothing.category_clusters import ClusterSettings, category_clusters
from wordsmooth.smoothing.cluster_files import write_clusters
from wordsmooth.smoothing.groups import group_names, group_of
from wordsmooth.smoothing.neighbours import Neighbours
from wordsmooth.vectors.word_vectors import WordVectors


def run(
    vectors: list[Path],
    neighbours: list[Path],
    categories: Path,
    separator: str | None,
    settings: ClusterSettings,
    out: Path,
) -> None:
    """Cluster every group's paired words at one θ, for every l."""
    labels = read_json(categories)["categories"]
    clusters, vocabulary = {}, {}
    for name, *files in zip(group_names(labels, separator), vectors, neighbours, strict=True):
        words = read_record(WordVectors, files[0])
        clusters[name] = category_clusters(words, read_record(Neighbours, files[1]), settings)
        vocabulary[name] = len(words.words)
    by_l = {l: {name: found[l] for name, found in clusters.items()} for l in settings.l}
    write_clusters(by_l, vocabulary, {c: group_of(c, separator) for c in labels}, out)
