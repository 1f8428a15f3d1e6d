"""When does smoothing pay? Macro-F against the number of labelled texts, on the study's folds."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import norm
from sklearn.preprocessing import normalize

from wordsmooth.matrices import side_by_side
from wordsmooth.stats.folds import Folds
from wordsmooth.stats.splits import Learner, Split, predict_splits, training_rows
from wordsmooth.studies.curve import Curve


def nested_samples(folds: Folds, sizes: Sequence[int], seed: int) -> dict[int, list[Split]]:
    """Each fold's split at every size that its training folds can fill, and then at full size."""
    held = [folds.fold == number for number in range(folds.count)]
    most = min(int(np.sum(~test)) for test in held)
    return {
        size: [(training_rows(~test, size, seed), np.flatnonzero(test)) for test in held]
        for size in sorted({min(size, most) for size in [*sizes, most]})
    }


def with_vectors(counts: sparse.csr_array, sums: np.ndarray) -> sparse.csr_array:
    """Counts beside summed vectors, both blocks of a text equally long, so nothing is tuned."""
    return side_by_side(counts, normalize(sums) * norm(counts, axis=1)[:, None])


def learning_curve(
    variant: str,
    learner: Learner,
    truth: np.ndarray,
    folds: Folds,
    sizes: Sequence[int],
    seed: int,
) -> Curve:
    """Cross-validate at each size. Rows past the evaluation texts are in every training set."""
    always = np.arange(len(folds.truth), len(truth))
    samples = nested_samples(folds, sizes, seed)
    predicted = np.empty((len(samples), len(folds.truth)), dtype=np.int64)
    unconverged = []
    for row, splits in zip(predicted, samples.values(), strict=True):
        widened = [(np.concatenate([train, always]), test) for train, test in splits]
        guesses, failed = predict_splits(learner, truth, widened)
        unconverged.append(failed)
        for (_, test), guess in zip(splits, guesses, strict=True):
            row[test] = guess
    return Curve(variant, list(samples), predicted, unconverged)
