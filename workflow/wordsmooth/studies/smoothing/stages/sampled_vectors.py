from pathlib import Path

import numpy as np

from wordsmooth.corpora.parts import Parts
from wordsmooth.corpora.tokens import TokenTable
from wordsmooth.files.records import read_record, write_records
from wordsmooth.smoothing.neighbours import nearest_neighbours
from wordsmooth.studies.smoothing.sampled_vectors import Sample
from wordsmooth.svm.learner import SvmSettings, svm_predictions
from wordsmooth.vectors.settings import Word2VecSettings
from wordsmooth.vectors.word2vec import train_word2vec

# Of the SVM that guesses the evaluation texts' categories. It is not the study's, so that a change
# to that one retrains no word2vec.
_GUESSING_COST = 0.1


def run(
    tokens: Path,
    parts: Path,
    sample: Sample,
    settings: Word2VecSettings,
    out: Path,
    neighbours: Path,
) -> None:
    """Train each category's word2vec on the `sample`, and find each word's neighbours."""
    table, split = read_record(TokenTable, tokens), read_record(Parts, parts)
    rows = sample.background(split)
    category = table.truth[rows]
    if sample.with_evaluation and len(rows):
        svm = SvmSettings(C=_GUESSING_COST, seed=sample.seed)
        (guessed,), _ = svm_predictions(
            table.counts(), table.truth, [(rows, split.evaluation)], svm
        )
        rows, category = np.append(rows, split.evaluation), np.append(category, guessed)
    each = [rows] if sample.pooled else [rows[category == n] for n in range(len(table.categories))]
    vectors = [train_word2vec(table.texts(own), settings) for own in each]
    write_records(vectors, out)
    write_records([nearest_neighbours(own) for own in vectors], neighbours)
