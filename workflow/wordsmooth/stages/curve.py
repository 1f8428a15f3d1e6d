from pathlib import Path

import numpy as np
from scipy import sparse

from wordsmooth.corpora.parquet import read_parquet
from wordsmooth.corpora.table import EVALUATION
from wordsmooth.records import read_record, write_record
from wordsmooth.smoothing.cluster_files import read_clusters
from wordsmooth.smoothing.replacement import replacement_table
from wordsmooth.stats.folds import Folds
from wordsmooth.studies.learning_curves import learning_curve, with_vectors
from wordsmooth.studies.variants import Evaluation
from wordsmooth.svm.learner import SvmSettings, svm_learner
from wordsmooth.text.counts import count_words
from wordsmooth.vectors.term_weights import aligned_vectors, fit_term_weights
from wordsmooth.vectors.word_vectors import WordVectors


def run(
    tokens: Path,
    folds: Path,
    learned: list[Path],
    variant: str,
    l: float | None,
    sizes: list[int],
    svm: SvmSettings,
    out: Path,
) -> None:
    """Score one variant at each size. `learned` holds its clusters or vectors, if it has any."""
    table = read_parquet(tokens)
    counts, words = count_words(table["tokens"].combine_chunks())
    evaluated = table["part"].to_numpy() == EVALUATION
    data = Evaluation(counts[evaluated], words, read_record(Folds, folds))
    features, truth = data.counts, data.folds.truth
    if variant in ("paper", "pooled"):
        replacements = replacement_table(read_clusters(learned[0], l).clusters.values())
        features = data.moved_to(data.columns_through(replacements))
    elif variant == "added_vectors":
        weights = fit_term_weights(counts[~evaluated], words, "tfidf", stop=()).apply(features)
        vectors = aligned_vectors(read_record(WordVectors, learned[0]), words)
        features = with_vectors(features, weights @ vectors)
    elif variant == "background_labels":
        code_of = {category: code for code, category in enumerate(data.folds.categories)}
        codes = np.array([code_of.get(label, -1) for label in table["label"].to_pylist()])
        extra = ~evaluated & (codes >= 0)
        features = sparse.vstack([features, counts[extra]], format="csr")
        truth = np.concatenate([truth, codes[extra]])
    learner = svm_learner(features, truth, svm)
    write_record(learning_curve(variant, learner, truth, data.folds, sizes, svm.seed), out)
