"""The distinct pairs of text and answer among some examples, which are all that training sees."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wordsmooth.classifier.suspects import Suspect
from wordsmooth.classifier.training.examples import Examples
from wordsmooth.classifier.training.repeats import numbered
from wordsmooth.errors import InputError
from wordsmooth.text.fingerprints import fingerprints


@dataclass(frozen=True)
class Distinct:
    """For each pair: its first row, its number of rows, its mean sample weight, and so on.

    `members` has the examples' rows, pair by pair.
    """

    firsts: np.ndarray
    rows: np.ndarray
    importance: np.ndarray
    texts: list[str]
    fingerprints: np.ndarray
    truth: np.ndarray
    marks: sparse.csr_array
    members: np.ndarray

    def for_each_row(self, suspects: list[Suspect]) -> list[Suspect]:
        """From suspect pairs to all of their rows."""
        starts = np.cumsum([0, *self.rows])
        return [
            suspect._replace(row=row)
            for suspect in suspects
            for row in self.members[starts[suspect.row] : starts[suspect.row + 1]].tolist()
        ]


def distinct_pairs(examples: Examples) -> Distinct:
    prints, used = fingerprints(examples.texts), np.flatnonzero(examples.weights)
    firsts, pair_of = numbered(
        np.unique(prints[used], return_inverse=True)[1], examples.truth[used]
    )
    firsts, rows = used[firsts], np.bincount(pair_of)
    marks = examples.answers[examples.truth[firsts]]
    if not marks.sum(axis=0).all():
        raise InputError("Every class needs a row whose sample weight is above 0.")
    return Distinct(
        firsts=firsts,
        rows=rows,
        importance=np.bincount(pair_of, examples.weights[used]) / rows,
        texts=[examples.texts[row] for row in firsts.tolist()],
        fingerprints=prints[firsts],
        truth=examples.truth[firsts],
        marks=marks,
        members=used[np.argsort(pair_of, kind="stable")],
    )
