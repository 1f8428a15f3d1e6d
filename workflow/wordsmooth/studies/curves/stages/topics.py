from pathlib import Path

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, write_record
from wordsmooth.studies.curves.topic_model import hidden_topics


def run(tokens: Path, parts: Path, topics: int, seed: int, out: Path) -> None:
    """Fit one topic model to the background, without its labels."""
    table, rows = read_record(TokenTable, tokens), read_record(Parts, parts).background
    write_record(hidden_topics(table, rows, topics, seed), out)
