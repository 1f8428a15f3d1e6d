from pathlib import Path

from wordsmooth.corpora.parts import Parts
from wordsmooth.records import read_record, write_record
from wordsmooth.studies.word2vec.category_sets import set_members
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
    """Score the techniques on the set called `name`. Without `vectors`, it trains its own."""
    table = read_record(PostTable, tokens)
    source = read_record(WordVectors, vectors) if vectors else word2vec
    members = set_members(name, table.categories)
    found = set_posts(table, read_record(Parts, parts), members, source, posts)
    write_record(score_techniques(found, settings), out)
