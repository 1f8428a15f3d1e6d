"""Hidden topics by gensim's LDA."""

import numpy as np
from gensim.matutils import Sparse2Corpus
from gensim.models import LdaModel
from gensim.utils import grouper
from scipy import sparse

from wordsmooth.matrices import unit_rows
from wordsmooth.studies.curves.topic_choice import Topics

_TEXTS_TO_READ = 40_000  # over all passes
_MOST_PASSES = 10
_ITERATIONS = 20


def hidden_topics(
    counts: sparse.csr_array, background: np.ndarray, topics: int, seed: int
) -> Topics:
    """Learn topics from a sample of the `background` rows, and infer them for every row."""
    rows = np.random.default_rng(seed).permutation(background)[:_TEXTS_TO_READ]
    words = np.flatnonzero(np.bincount(counts[rows].indices) > 1)
    if not len(words):
        return Topics(np.zeros((counts.shape[0], topics), np.float16))

    def documents(matrix: sparse.csr_array) -> Sparse2Corpus:
        return Sparse2Corpus(sparse.csr_matrix(matrix[:, words]), documents_columns=False)

    model = LdaModel(
        list(documents(counts[rows])),
        num_topics=topics,
        id2word=dict(enumerate(map(str, words))),
        passes=min(_MOST_PASSES, _TEXTS_TO_READ // len(rows)),
        iterations=_ITERATIONS,
        eval_every=None,
        random_state=seed,
    )
    weights = np.vstack([model.inference(some)[0] for some in grouper(documents(counts), 10_000)])
    # Less the prior, so that a text with no known word has no topics.
    return Topics(unit_rows(np.maximum(weights - model.alpha, 0)).astype(np.float16))
