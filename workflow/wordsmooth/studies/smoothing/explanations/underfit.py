"""Smoothing under LibSVM's default kernel, whose γ is one over the number of features.

On short texts that kernel acts as a linear one with a cost of about 2γC. Smoothing leaves fewer
features, so it raises that cost, and an SVM that was underfitted gains whatever the clusters are.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from wordsmooth.stats.splits import Split
from wordsmooth.svm.rbf import feature_count, rbf_predictions

UNSMOOTHED, PAPER, SHUFFLED = "none", "paper", "shuffled"
FIXED_GAMMA = "fixed_gamma"  # the paper's clusters, under the γ of the unsmoothed features


@dataclass(frozen=True)
class AtEachCost:
    """`predicted` holds out-of-fold categories in shape (costs, texts). `features` is a mean."""

    clusters: str
    theta: float
    features: float
    predicted: np.ndarray


def predicted_at_each_cost(
    counts: sparse.csr_array,
    gamma_from: sparse.csr_array,
    truth: np.ndarray,
    splits: Sequence[Split],
    costs: Sequence[float],
) -> tuple[float, np.ndarray]:
    """The mean number of features that sets γ, counted in `gamma_from`, and the predictions."""
    features = [feature_count(gamma_from[train]) for train, _ in splits]
    predicted = np.empty((len(costs), len(truth)), np.int64)
    for (train, test), count in zip(splits, features, strict=True):
        predicted[:, test] = rbf_predictions(
            counts[train], truth[train], counts[test], 1 / count, costs
        )
    return float(np.mean(features)), predicted
