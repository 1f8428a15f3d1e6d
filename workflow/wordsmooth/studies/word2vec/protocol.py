"""The second paper's five techniques and ours, on one set of categories."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from wordsmooth.matrices import side_by_side, unit_rows
from wordsmooth.studies.word2vec.outcome import SetOutcome
from wordsmooth.studies.word2vec.posts import Posts
from wordsmooth.studies.word2vec.variants import TECHNIQUES
from wordsmooth.svm.learner import SvmSettings, svm_predictions
from wordsmooth.svm.newton import newton_scores
from wordsmooth.vectors.term_weights import Weighting, fit_term_weights

_FOLDS = 3
_TOLERANCE = 0.01


@dataclass(frozen=True)
class TechniqueSettings:
    weighting: Weighting
    C: float
    vector_weights: Sequence[float]
    seed: int

    @property
    def svm(self) -> SvmSettings:
        return SvmSettings("auto", self.C, max_training_texts=None, seed=self.seed)


@dataclass(frozen=True)
class Features:
    """The blocks that the techniques are built from. Each has a row per text."""

    posts: Posts
    settings: TechniqueSettings

    def _term_weights(self, stop: Collection[str]) -> sparse.csr_array:
        counts, words = self.posts.counts, self.posts.words
        fitted = fit_term_weights(counts[self.posts.training], words, self.settings.weighting, stop)
        return fitted.apply(counts)

    @cached_property
    def tfidf(self) -> sparse.csr_array:
        return self._term_weights(self.posts.stop_words)

    @cached_property
    def tfidf_all_words(self) -> sparse.csr_array:
        return self._term_weights(())

    @cached_property
    def summed(self) -> np.ndarray:
        return self.posts.counts @ self.posts.vectors

    @cached_property
    def weighted(self) -> np.ndarray:
        return self.tfidf @ self.posts.vectors

    @cached_property
    def unit(self) -> np.ndarray:
        """The weighted sums at length 1."""
        return unit_rows(self.weighted)

    @cached_property
    def vector_weight(self) -> float:
        """The weight that cross-validates best on the training texts; of equals, the least."""
        rows = self.posts.training
        truth, fold = self.posts.truth[rows], self.posts.folds(_FOLDS, self.settings.seed)[rows]
        splits = [(np.flatnonzero(fold != n), np.flatnonzero(fold == n)) for n in range(_FOLDS)]
        words, unit = self.tfidf[rows], self.unit[rows]

        def right(weight: float) -> int:
            matrix = side_by_side(words, weight * unit)
            guesses = svm_predictions(matrix, truth, splits, self.settings.svm)[0]
            return sum(
                np.sum(g == truth[test]) for g, (_, test) in zip(guesses, splits, strict=True)
            )

        return float(max(sorted(self.settings.vector_weights), key=right))


def score_techniques(posts: Posts, settings: TechniqueSettings) -> SetOutcome:
    """Train each technique on the training texts, and test it on the others."""
    train, test = np.flatnonzero(posts.training), np.flatnonzero(~posts.training)
    if len(set(posts.truth[train])) < 2 or not len(test) or not posts.words:
        return SetOutcome([], np.zeros((0, 0), dtype=bool), [], np.nan)
    features, right, converged = Features(posts, settings), [], []
    for technique in TECHNIQUES:
        words = technique.words(features) if technique.words else posts.counts[:, :0]
        vectors = technique.vectors(features) if technique.vectors else features.summed[:, :0]
        if technique.unscaled:
            classes, scores, done = newton_scores(
                words, vectors, train, posts.truth[train], settings.C
            )
            guesses = classes[scores[test].argmax(axis=1)]
        else:
            (guesses,), failures = svm_predictions(
                side_by_side(words, vectors), posts.truth, [(train, test)], settings.svm, _TOLERANCE
            )
            done = not failures
        right.append(guesses == posts.truth[test])
        converged.append(done)
    names = [technique.name for technique in TECHNIQUES]
    return SetOutcome(names, np.array(right), converged, features.vector_weight)
