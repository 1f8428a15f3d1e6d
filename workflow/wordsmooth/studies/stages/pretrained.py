from pathlib import Path

import numpy as np

from wordsmooth.corpora.sources import BUILT_IN_VECTORS
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, write_record
from wordsmooth.vectors.pretrained import pretrained_vectors

# Neighbours cost the square of the words, and a rarer word changes little.
_MOST_WORDS = 40_000


def run(tokens: Path, file: Path | None, out: Path) -> None:
    """Look up the pretrained vectors of the corpus's commonest words. It uses no label."""
    table = read_record(TokenTable, tokens)
    counts = np.bincount(table.ids)
    common = np.argsort(-counts, kind="stable")[:_MOST_WORDS]
    words = [table.words[row] for row in common]
    write_record(pretrained_vectors(str(file or BUILT_IN_VECTORS), words, counts[common]), out)
