from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.corpora.table import BACKGROUND
from wordsmooth.records import read_json, read_record, write_record
from wordsmooth.studies.word2vec.category_sets import set_members
from wordsmooth.studies.word2vec.protocol import Posts, TechniqueSettings, score_techniques
from wordsmooth.text.counts import count_words
from wordsmooth.vectors.term_weights import aligned_vectors
from wordsmooth.vectors.word_vectors import WordVectors


def run(
    tokens: Path, vectors: Path, categories: Path, name: str, settings: TechniqueSettings, out: Path
) -> None:
    """Score the techniques on the set of categories called `name`."""
    members = pa.array(set_members(name, read_json(categories)["categories"]))
    table = read_parquet(tokens)
    table = table.filter(pc.is_in(table["label"], members))
    counts, words = count_words(table["tokens"].combine_chunks())
    posts = Posts(
        counts,
        words,
        aligned_vectors(read_record(WordVectors, vectors), words),
        truth=pc.index_in(table["label"], members).to_numpy(),
        training=table["part"].to_numpy() == BACKGROUND,
        copy=table["copy"].to_numpy(),
    )
    write_record(score_techniques(posts, settings), out)
