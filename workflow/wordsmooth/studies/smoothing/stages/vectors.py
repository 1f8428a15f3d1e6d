from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from wordsmooth.corpora.parquet import read_part
from wordsmooth.corpora.table import BACKGROUND
from wordsmooth.records import read_json, write_record
from wordsmooth.smoothing.groups import group_names, group_of
from wordsmooth.smoothing.neighbours import nearest_neighbours
from wordsmooth.vectors.word2vec import Word2VecSettings, train_word2vec


def run(
    tokens: Path,
    categories: Path,
    group: int | None,
    separator: str | None,
    settings: Word2VecSettings,
    out: Path,
    neighbours: Path,
) -> None:
    """Train word2vec on one group's background texts, or on all of them if `group` is null."""
    table = read_part(tokens, BACKGROUND)
    if group is not None:
        labels = read_json(categories)["categories"]
        name = group_names(labels, separator)[group]
        members = pa.array([label for label in labels if group_of(label, separator) == name])
        table = table.filter(pc.is_in(table["label"], members))
    vectors = train_word2vec(table["tokens"].to_pylist(), settings)
    write_record(vectors, out)
    write_record(nearest_neighbours(vectors), neighbours)
