from pathlib import Path

from wordsmooth.records import read_record, write_record
from wordsmooth.smoothing.neighbours import nearest_neighbours
from wordsmooth.vectors.word_vectors import WordVectors


def run(vectors: Path, out: Path) -> None:
    """Find each word's nearest neighbours."""
    write_record(nearest_neighbours(read_record(WordVectors, vectors)), out)
