"""The features that every view is linear in."""

import numpy as np
from scipy import sparse

from wordsmooth.classifier.vocabulary import Vocabulary, spelling_counts
from wordsmooth.svm.design import Design
from wordsmooth.text.terms import Terms


def build_design(terms: Terms, vocabulary: Vocabulary) -> Design:
    words, pairs = vocabulary.locate(terms)
    blocks = [
        block[:, np.argsort(ours)[np.count_nonzero(ours < 0) :]]
        for block, ours in zip(vocabulary.weigh(terms, words, pairs), (words, pairs), strict=True)
    ]
    parts, lengths = vocabulary.spell(terms.words)
    return Design(sparse.hstack(blocks, format="csr"), spelling_counts(terms, lengths), parts)
