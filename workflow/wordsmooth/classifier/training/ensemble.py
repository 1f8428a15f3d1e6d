"""All the views of one training set, fitted to any subset of its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from wordsmooth.classifier.data.silence import Silence
from wordsmooth.classifier.model.scorers import Scorer
from wordsmooth.classifier.tasks.task import Task
from wordsmooth.classifier.training.mixing import Mix
from wordsmooth.classifier.views.catalogue import VIEWS
from wordsmooth.classifier.views.encoder_space import EncoderSpace
from wordsmooth.classifier.views.spaces import PieceSpace, Space, word_space
from wordsmooth.classifier.views.view import Names, TrainingFold, View, ViewFeatures
from wordsmooth.runtime.parallel import in_threads
from wordsmooth.text.terms import Terms

# Views are fitted side by side while their weights stay under this number, and under so many for
# each row of a small file. Neither changes a result.
MOST_WEIGHTS_AT_ONCE, WEIGHTS_PER_ROW = 600_000_000, 12_000


@dataclass(frozen=True)
class Ensemble:
    """`truth` marks the classes of each labelled row of `features`. `teachers` only vote.

    Under a `silence`, each class is learned from the rows that speak of it.
    """

    features: ViewFeatures
    views: list[View]
    truth: sparse.csr_array
    teachers: Sequence[View] = ()
    silence: Silence = field(default_factory=lambda: Silence.none(0, 0))

    @property
    def teams(self) -> list[list[View]]:
        """Lists of views that need no other list, and so can be fitted side by side."""
        voting = [view for view in self.views if view.vote or view.reads_votes]
        return [[view for view in self.views if view not in voting], voting]

    def workers(self, jobs: int) -> int:
        """How many teams to fit at once."""
        design = self.features.words.design
        weights = (design.term_count + design.parts.shape[1]) * self.features.classes
        most = min(MOST_WEIGHTS_AT_ONCE, WEIGHTS_PER_ROW * design.terms.shape[0])
        return max(1, min(jobs, most // weights))

    def fit(self, team: list[View], rows: np.ndarray) -> Iterator[tuple[View, np.ndarray]]:
        """Yield each view with its weights, one at a time since they can be large."""
        unlabelled, task = self.features.unlabelled, self.features.task
        votes = np.zeros((len(unlabelled), self.features.classes), np.float32)
        fold = TrainingFold(rows, self.truth[rows], self.features.weights[rows], votes)
        teachers = self.teachers if any(view.reads_votes for view in team) else ()
        for view in (*teachers, *team):
            weights = self._fit(view, fold)
            for classes, speaking in self.silence.groups():
                if speaking[rows].any():
                    weights[:, classes] = self._fit(view, fold.among(speaking))[:, classes]
            if view.vote and len(unlabelled):
                scores = task.anchored(view.scores(unlabelled, weights))
                votes += view.vote * (scores / (task.spread(scores) + 1e-9))
            if view not in teachers:
                yield view, weights
            del weights

    def _fit(self, view: View, fold: TrainingFold) -> np.ndarray:
        weights = view.fit(fold)
        if view.relative and self.features.task.multilabel:
            _centre(weights)
        return weights

    def mixed(self, mix: Mix, jobs: int) -> list[Scorer]:
        """Fit each view to every row, and add them up by `mix` into a scorer for each space."""

        def team_sums(team: list[View]) -> dict[Space, np.ndarray]:
            sums: dict[Space, np.ndarray] = {}
            for view, weights in self.fit(team, np.arange(self.truth.shape[0])):
                weights *= (mix.weights[self.views.index(view)] * mix.scales).astype(np.float32)
                _add(sums, view.space, weights)
                del weights
            return sums

        totals, *others = in_threads(team_sums, self.teams, self.workers(jobs), "Fitting")
        for sums in others:
            while sums:
                _add(totals, *sums.popitem())
        totals[self.views[0].space][-1] += mix.biases
        if not self.features.task.multilabel:
            for total in totals.values():
                _centre(total)
        return [space.scorer(total) for space, total in totals.items()]


def _centre(weights: np.ndarray) -> None:
    weights -= weights.mean(axis=1, keepdims=True)


def _add(sums: dict[Space, np.ndarray], space: Space, weights: np.ndarray) -> None:
    if space in sums:
        sums[space] += weights
    else:
        sums[space] = weights


# The pieces' table has 24,000 rows however small the file, so many classes go without it.
MOST_CLASSES_FOR_PIECES = 1000


def prepare_ensemble(
    terms: Terms,
    task: Task,
    truth: sparse.csr_array,
    silence: Silence,
    weights: np.ndarray,
    encoded: EncoderSpace | None,
    names: Names | None,
    seed: int,
) -> Ensemble:
    """Learn all that needs no labels. The texts past the end of `truth` are unlabelled.

    With an `encoded` space of all the texts, the encoder teaches the other views, as `names` do.
    """
    classes = len(task.classes)
    words = word_space(terms, task)
    features = ViewFeatures(
        words=words,
        pieces=PieceSpace(terms, words.spelled) if classes <= MOST_CLASSES_FOR_PIECES else None,
        encoded=encoded,
        weights=weights,
        label_counts=np.diff(truth.indptr),
        unlabelled=np.arange(len(weights), terms.texts),
        task=task,
        seed=seed,
        names=names,
    )
    views = [kind(features) for kind in VIEWS if kind.applies(features)]
    fast, slow = ([view for view in views if view.slow == slow] for slow in (False, True))
    return Ensemble(features, fast, truth, slow, silence)
