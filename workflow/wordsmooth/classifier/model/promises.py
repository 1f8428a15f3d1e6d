"""The cutoffs that keep a precision, on each level of a model."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wordsmooth.classifier.model.parent_curves import ParentCurves, parent_curves
from wordsmooth.classifier.model.precision import Cutoff, PrecisionCurve, Source, precision_curve
from wordsmooth.classifier.model.prediction import Prediction


@dataclass(frozen=True)
class Promises:
    labels: PrecisionCurve
    parents: ParentCurves | None = None

    def tally(self, prediction: Prediction) -> np.ndarray:
        """All that `cutoff` needs to know of a pile. Those of its batches add up."""
        claims = prediction.claims
        tally = self.labels.tally(claims.sureness[prediction.judged(claims)])
        if not self.parents:
            return tally
        claims, by_label = prediction.parent_claims
        judged = prediction.judged(claims)
        return np.append(tally, self.parents.tally(by_label[judged], claims.sureness[judged]))

    def cutoff(self, precision: float, pile: np.ndarray | None = None) -> Cutoff:
        """On a pile with this tally, or else on texts like those that were checked."""
        end = len(self.labels.sureness) + 1
        cutoff = self.labels.cutoff(precision, None if pile is None else pile[:end])
        if not (parents := self.parents):
            return cutoff
        upper = None if pile is None else pile[end:].reshape(len(parents.label_cutoffs), -1)
        alone = parents.cutoff(precision, cutoff.sureness, self.labels.source, upper)
        return cutoff._replace(parent_sureness=alone)


def learn_promises(
    prediction: Prediction,
    truth: sparse.csr_array,
    parent_truth: sparse.csr_array | None,
    weights: np.ndarray,
    source: Source,
) -> Promises:
    """From texts that the model has not learned: their marks, and how much each counts."""
    claims = prediction.claims.take(~prediction.stock[prediction.claims.texts])
    sureness = claims.sureness * prediction.known[claims.texts]
    labels = precision_curve(sureness, claims.among(truth), weights[claims.texts], source)
    if parent_truth is None:
        return Promises(labels)
    claims, by_label = prediction.parent_claims
    claims, by_label = claims.take(judged := prediction.judged(claims)), by_label[judged]
    right = claims.among(parent_truth)
    return Promises(labels, parent_curves(by_label, claims.sureness, right, weights[claims.texts]))
