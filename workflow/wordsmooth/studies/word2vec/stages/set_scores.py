from pathlib import Path

from wordsmooth.corpora.parts import Parts
from wordsmooth.files.records import read_record, write_records
from wordsmooth.studies.word2vec.category_sets import job_sets
from wordsmooth.studies.word2vec.posts import PostSettings, PostTable, set_posts
from wordsmooth.studies.word2vec.protocol import TechniqueSettings, score_techniques
from wordsmooth.vectors.settings import Word2VecSettings
from wordsmooth.vectors.word_vectors import WordVectors


def run(
    tokens: Path,
    parts: Path,
    vectors: Path | None,
    word2vec: Word2VecSettings,
    posts: PostSettings,
    settings: TechniqueSettings,
    name: str,
    out: Path,
) -> None:
    """Score the sets of the job `name`. Without `vectors`, each trains its own."""
    table = read_record(PostTable, tokens)
    source = read_record(WordVectors, vectors) if vectors else word2vec
    split, sets = read_record(Parts, parts), job_sets(name, table.categories)
    found = (set_posts(table, split, members, source, posts) for members in sets)
    write_records([score_techniques(some, settings) for some in found], out)
