from pathlib import Path

from wordsmooth.files.records import read_record
from wordsmooth.smoothing.cluster_files import write_clusters
from wordsmooth.smoothing.neighbours import Neighbours
from wordsmooth.smoothing.pooled_clusters import PooledSettings, pooled_clusters
from wordsmooth.vectors.word_vectors import WordVectors


def run(vectors: Path, neighbours: Path, settings: PooledSettings, out: Path) -> None:
    """Cluster the pooled model's words at one θ."""
    words = read_record(WordVectors, vectors)
    members = pooled_clusters(words, read_record(Neighbours, neighbours), settings)
    write_clusters({None: {"pooled": members}}, {"pooled": len(words.words)}, {}, out)
