"""The paper's five techniques, and our scaled combination."""

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import side_by_side
from wordsmooth.studies.trial import Attempt, Trial
from wordsmooth.studies.word2vec.protocol import Features
from wordsmooth.svm.newton import newton_scores

_TOLERANCE = 0.01


def summed(trial: Trial[Features]) -> Attempt:
    return _unscaled(trial, trial.data.counts[:, :0], trial.learned.summed)


def tfidf_all_words(trial: Trial[Features]) -> Attempt:
    return trial.svm_on(trial.learned.tfidf_all_words, _TOLERANCE)


def tfidf(trial: Trial[Features]) -> Attempt:
    return trial.svm_on(trial.learned.tfidf, _TOLERANCE)


def weighted(trial: Trial[Features]) -> Attempt:
    return _unscaled(trial, trial.data.counts[:, :0], trial.learned.weighted)


def combined(trial: Trial[Features]) -> Attempt:
    return _unscaled(trial, trial.learned.tfidf, trial.learned.weighted)


def combined_scaled(trial: Trial[Features]) -> Attempt:
    blocks = trial.learned
    return trial.svm_on(side_by_side(blocks.tfidf, blocks.vector_weight * blocks.unit), _TOLERANCE)


def _unscaled(trial: Trial[Features], words: sparse.csr_array, vectors: np.ndarray) -> Attempt:
    """On sums of vectors the dual does not converge, so this takes Newton's method."""

    def learn(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, bool]:
        classes, scores, done = newton_scores(
            words, vectors, train, trial.truth[train], trial.svm.C
        )
        return classes[scores[test].argmax(axis=1)], done

    return trial.attempt(learn)
