"""An SVM on the counts beside the words' summed vectors."""

from wordsmooth.records import read_record
from wordsmooth.stats.splits import Predictor
from wordsmooth.studies.curves.protocol import Sources
from wordsmooth.vectors.term_weights import aligned_vectors, fit_term_weights
from wordsmooth.vectors.word_vectors import WordVectors


def prepare(sources: Sources) -> Predictor:
    counts, words = sources.data.counts, sources.data.words
    weights = fit_term_weights(counts[sources.parts.background], words, "tfidf", stop=())
    vectors = aligned_vectors(read_record(WordVectors, sources.learned[0]), words)
    return sources.svm_beside_counts(weights.apply(counts).astype("float32") @ vectors)
