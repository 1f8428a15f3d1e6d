"""`LinearSVC`'s objective, method and stopping rule, for many SVMs on the rows of one matrix.

A study fits an SVM for every split and class. Here one visit to a row updates sixteen of them. The
rows are shuffled once, and each pass takes runs of neighbouring rows in random order, so that it
rarely waits for memory. An SVM's result does not depend on which others it is fitted with.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wordsmooth.svm.lanes import any_nonzero, compiled, load, maximum, minimum, store

_LANES = 16
_RUN = 16


class Problem(NamedTuple):
    """An SVM that tells the class `code` from the class `rival`, or else from all the rest.

    It learns from the `training` rows of a split.
    """

    split: int
    code: int
    rival: int = -1


def solve(
    features: sparse.csr_array,
    truth: np.ndarray,
    training: Sequence[np.ndarray],
    problems: Sequence[Problem],
    *,
    C: float,
    tol: float,
    seed: int,
    most_passes: int = 1000,
) -> Iterator[tuple[Problem, np.ndarray, bool]]:
    """Yield each problem, its SVM's score for every row, and whether it converged."""
    order = np.random.default_rng(seed).permutation(len(truth))
    place, rows = np.argsort(order), features.astype(np.float32)[order]
    # Unsigned indices spare Numba its check for negative ones.
    arrays = rows.indptr.astype(np.uint32), rows.indices.astype(np.uint32), rows.data
    trains = np.zeros((len(truth), len(training)), np.bool_)
    for split, members in enumerate(training):
        trains[place[members], split] = True
    codes, waiting = truth[order].astype(np.int64), iter(problems)
    while block := list(islice(waiting, _LANES)):
        signs = _signs(trains, codes, np.array(block, np.int64))
        weights = np.zeros((rows.shape[1] + 1, _LANES), np.float32)
        rng = np.random.default_rng(seed)
        unfinished = _descend(*arrays, signs, 0.5 / C, tol, most_passes, rng, weights.ravel())
        scores = (rows @ weights[:-1] + weights[-1])[place]
        for lane, problem in enumerate(block):
            yield problem, scores[:, lane], not unfinished[lane]


@compiled
def _signs(trains: np.ndarray, codes: np.ndarray, block: np.ndarray) -> np.ndarray:
    """For each row and lane: 1 for the class, -1 for its rivals, and 0 for any other row."""
    signs = np.zeros(len(codes) * _LANES, np.float32)
    for row in range(len(codes)):
        for lane in range(len(block)):
            split, code, rival = block[lane]
            sign = 1 if codes[row] == code else -1 if rival < 0 or codes[row] == rival else 0
            signs[row * _LANES + lane] = sign * trains[row, split]
    return signs


@compiled
def _descend(
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    signs: np.ndarray,
    ridge: float,
    tol: float,
    most_passes: int,
    rng: np.random.Generator,
    weights: np.ndarray,
) -> np.ndarray:
    """Dual coordinate descent. It fills `weights`, and returns 1 for each unfinished lane."""
    count, alphas = len(starts) - 1, np.zeros_like(signs)
    unfinished, gaps = np.ones(_LANES, np.float32), np.zeros(_LANES, np.float32)
    zero = intercept = load(gaps, 0, _LANES)
    for _ in range(most_passes):
        high, low, live = zero, zero, load(unfinished, 0, _LANES)
        for run in np.argsort(rng.random(-(-count // _RUN))):
            for row in range(run * _RUN, min(count, (run + 1) * _RUN)):
                sign = load(signs, row * _LANES, _LANES) * live
                if not any_nonzero(sign):
                    continue
                score, length = zero, 1 + ridge
                for entry in range(starts[row], starts[row + 1]):
                    score = score + load(weights, columns[entry] * _LANES, _LANES) * values[entry]
                    length += values[entry] ** 2
                alpha = load(alphas, row * _LANES, _LANES)
                gradient = (sign * (score + intercept) - 1 + alpha * ridge) * (sign * sign)
                # At an alpha of 0, a positive gradient points out of bounds and does not count.
                high = maximum(high, minimum(gradient, alpha * 1e30))
                low = minimum(low, gradient)
                new = maximum(alpha - gradient * (1 / length), 0)
                store(alphas, row * _LANES, new)
                step = (new - alpha) * sign
                intercept = intercept + step
                for entry in range(starts[row], starts[row + 1]):
                    start = columns[entry] * _LANES
                    store(weights, start, load(weights, start, _LANES) + step * values[entry])
        store(gaps, 0, high - low)
        for lane in range(_LANES):
            unfinished[lane] *= gaps[lane] > tol
        if not unfinished.any():
            break
    store(weights, len(weights) - _LANES, intercept)
    return unfinished
