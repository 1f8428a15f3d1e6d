"""All the views of one training set, fitted to any subset of its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from wordsmooth.classifier.model.targets import Targets
from wordsmooth.classifier.training.held_out import spread
from wordsmooth.classifier.training.mixing import Mix
from wordsmooth.classifier.views.catalogue import VIEWS
from wordsmooth.classifier.views.spaces import EncoderSpace, PieceSpace, Space, word_space
from wordsmooth.classifier.views.view import Lesson, Material, View
from wordsmooth.text.terms import Terms
from wordsmooth.threads import in_threads

# A worker holds one view's weights at a time. Fewer run at once if together they would pass these.
_MOST_WEIGHTS_AT_ONCE, _WEIGHTS_PER_ROW = 600_000_000, 12_000

_MOST_CLASSES_FOR_PIECES = 1000  # their table has 24,000 rows, however small the file


@dataclass(frozen=True)
class Ensemble:
    """`truth` marks the classes of each labelled row of `material`. `teachers` only vote."""

    material: Material
    views: list[View]
    truth: sparse.csr_array
    teachers: Sequence[View] = ()

    @property
    def teams(self) -> list[list[View]]:
        """Lists of views that need no other list, and so can be fitted side by side."""
        voting = [view for view in self.views if view.vote or view.reads_votes]
        return [[view for view in self.views if view not in voting], voting]

    def workers(self, jobs: int) -> int:
        """How many teams to fit at once."""
        design = self.material.words.design
        weights = (design.term_count + design.parts.shape[1]) * self.material.classes
        most = min(_MOST_WEIGHTS_AT_ONCE, _WEIGHTS_PER_ROW * design.terms.shape[0])
        return max(1, min(jobs, most // weights))

    def fit(self, team: list[View], rows: np.ndarray) -> Iterator[tuple[View, np.ndarray]]:
        """Yield each view with its weights, one at a time since they can be large."""
        unlabelled, targets = self.material.unlabelled, self.material.targets
        votes = np.zeros((len(unlabelled), self.material.classes), np.float32)
        lesson = Lesson(rows, self.truth[rows], self.material.weights[rows], votes)
        teachers = self.teachers if any(view.reads_votes for view in team) else ()
        for view in (*teachers, *team):
            weights = view.fit(lesson)
            if view.relative and targets.several:
                _centre(weights)
            if view.vote and len(unlabelled):
                scores = targets.anchored(view.scores(unlabelled, weights))
                votes += view.vote * (scores / (spread(scores, targets.several) + 1e-9))
            if view not in teachers:
                yield view, weights
            del weights

    def mixed(self, mix: Mix, jobs: int) -> dict[str, Any]:
        """Fit each view to every row, and add them up by `mix` into the fields of a `Model`."""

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
        if not self.material.targets.several:
            for total in totals.values():
                _centre(total)
        return {k: v for space, total in totals.items() for k, v in space.stored(total).items()}


def _centre(weights: np.ndarray) -> None:
    weights -= weights.mean(axis=1, keepdims=True)


def _add(sums: dict[Space, np.ndarray], space: Space, weights: np.ndarray) -> None:
    if space in sums:
        sums[space] += weights
    else:
        sums[space] = weights


def prepare_ensemble(
    terms: Terms,
    targets: Targets,
    truth: sparse.csr_array,
    weights: np.ndarray,
    encoded: EncoderSpace | None,
    seed: int,
) -> Ensemble:
    """Learn all that needs no labels. The texts past the end of `truth` are unlabelled.

    With an `encoded` space of all the texts, the encoder teaches the other views.
    """
    classes = len(targets.classes)
    words = word_space(terms, classes, targets.several)
    material = Material(
        words=words,
        pieces=PieceSpace(terms, words.spelled) if classes <= _MOST_CLASSES_FOR_PIECES else None,
        encoded=encoded,
        weights=weights,
        label_counts=np.diff(truth.indptr),
        unlabelled=np.arange(len(weights), terms.texts),
        targets=targets,
        seed=seed,
    )
    views = [kind(material) for kind in VIEWS if kind.applies(material)]
    fast, slow = ([view for view in views if view.slow == slow] for slow in (False, True))
    return Ensemble(material, fast, truth, teachers=slow)
