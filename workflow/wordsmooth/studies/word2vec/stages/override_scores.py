from pathlib import Path

from wordsmooth.corpora.parts import Parts
from wordsmooth.files.records import read_record, write_json
from wordsmooth.studies.word2vec.category_sets import GridSettings, plan_sets
from wordsmooth.studies.word2vec.posts import PostSettings, PostTable, set_posts
from wordsmooth.studies.word2vec.protocol import TechniqueSettings, score_techniques
from wordsmooth.studies.word2vec.tables import comparison_table, set_table
from wordsmooth.vectors.settings import Word2VecSettings
from wordsmooth.vectors.word_vectors import WordVectors


def run(
    tokens: Path,
    parts: Path,
    vectors: Path | None,
    word2vec: Word2VecSettings,
    posts: PostSettings,
    settings: TechniqueSettings,
    grid: GridSettings,
    out: Path,
) -> None:
    """Test and validate one override, on Table 1's set and on the pairs across topics."""
    table, split = read_record(PostTable, tokens), read_record(Parts, parts)
    source = read_record(WordVectors, vectors) if vectors else word2vec
    first, *others = plan_sets(table.categories, grid)
    pairs = [s for s in others if s.use == "different_topics" and len(s.categories) == 2]
    tested, validated = {}, {}
    for members in dict.fromkeys(planned.categories for planned in [first, *pairs]):
        found = set_posts(table, split, list(members), source, posts)
        tested[members] = score_techniques(found, settings)
        validated[members] = score_techniques(found.for_validation(settings.seed), settings)
    tables = {
        "tested": set_table(tested, grid),
        "validated": set_table(validated, grid),
        "comparisons": comparison_table(tested, grid, table.categories),
    }
    write_json({name: rows.to_dict("list") for name, rows in tables.items()}, out)
