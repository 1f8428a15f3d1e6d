"""An SVM on the counts beside the words' summed vectors."""

from scipy.sparse.linalg import norm
from sklearn.preprocessing import normalize

from wordsmooth.matrices import side_by_side
from wordsmooth.records import read_record
from wordsmooth.studies.curves.protocol import Prepared, Sources
from wordsmooth.vectors.term_weights import aligned_vectors, fit_term_weights
from wordsmooth.vectors.word_vectors import WordVectors


def prepare(sources: Sources) -> Prepared:
    """Both blocks of a text are equally long, so there is nothing to tune."""
    assert sources.learned
    counts, words, truth = sources.data.counts, sources.data.words, sources.folds.truth
    background = sources.everything.counts[~sources.evaluated]
    weights = fit_term_weights(background, words, "tfidf", stop=()).apply(counts)
    sums = weights @ aligned_vectors(read_record(WordVectors, sources.learned), words)
    features = side_by_side(counts, normalize(sums) * norm(counts, axis=1)[:, None])
    return sources.svm_on(features, truth)
