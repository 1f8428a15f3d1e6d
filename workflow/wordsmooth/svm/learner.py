"""The SVMs of the studies, on many splits at once."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

import numpy as np
from scipy import sparse

from wordsmooth.stats.splits import Split, predict_splits
from wordsmooth.svm.converging import Problem, solve
from wordsmooth.svm.rbf import feature_count, rbf_predictions

TOLERANCE = 0.1  # it scores the same as LinearSVC's default, several times faster

# A problem, its SVM's scores for the test rows of its split, and whether it converged.
Scored = tuple[Problem, np.ndarray, bool]


@dataclass(frozen=True)
class SvmSettings:
    """With `in_pairs`, our own solver votes between pairs of classes, as LibSVM always does.

    The kernel `rbf` is LibSVM's default, with its default γ, whatever the `solver`.
    """

    solver: Literal["auto", "liblinear", "libsvm"] = "auto"
    C: float = 1.0
    max_training_texts: int | None = None
    seed: int = 0
    in_pairs: bool = False
    kernel: Literal["linear", "rbf"] = "linear"


def svm_predictions(
    features: sparse.csr_array,
    truth: np.ndarray,
    splits: Sequence[Split],
    settings: SvmSettings,
    tol: float = TOLERANCE,
) -> tuple[list[np.ndarray], int]:
    """Each split's predictions, and the number of fits that did not converge."""
    if settings.kernel == "rbf":
        return [_with_rbf(features, truth, split, settings.C) for split in splits], 0
    if settings.in_pairs:
        return _vote_between_pairs(features, truth, splits, settings, tol)
    if settings.solver == "auto":
        codes = range(int(truth.max()) + 1)
        return best_classes(against_the_rest(features, truth, splits, codes, settings, tol), splits)

    def learn(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, bool]:
        model, converged = _library_fit(features[train], truth[train], settings)
        return model.predict(features[test]), converged

    return predict_splits(learn, truth, splits)


def against_the_rest(
    features: sparse.csr_array,
    truth: np.ndarray,
    splits: Sequence[Split],
    codes: Iterable[int],
    settings: SvmSettings,
    tol: float = TOLERANCE,
) -> Iterator[Scored]:
    """An SVM for each of `codes` on each split whose training rows have that class."""
    wanted, problems = np.fromiter(codes, int), []
    for number, (train, test) in enumerate(splits):
        sizes = np.bincount(truth[train], minlength=wanted.max() + 1)
        for code in wanted[sizes[wanted] > 0].tolist():
            if sizes[code] == len(train):  # a small sample can hold a single class
                yield Problem(number, code), np.full(len(test), np.inf), True
            else:
                problems.append(Problem(number, code))
    if settings.solver == "auto":
        training = [train for train, _ in splits]
        solved = solve(
            features, truth, training, problems, C=settings.C, tol=tol, seed=settings.seed
        )
        yield from ((p, scores[splits[p.split][1]], done) for p, scores, done in solved)
        return
    for problem in problems:
        train, test = splits[problem.split]
        model, converged = _library_fit(features[train], truth[train] == problem.code, settings)
        # `SVC` would sum over its support vectors, which takes longer than the fit.
        weights = sparse.csr_array(model.coef_).toarray()[0]
        yield problem, features[test] @ weights + model.intercept_[0], converged


def best_classes(scored: Iterable[Scored], splits: Sequence[Split]) -> tuple[list[np.ndarray], int]:
    """Each test row's highest-scoring class, and the number of fits that did not converge."""
    best = [np.zeros(len(test), np.int64) for _, test in splits]
    highest, unconverged = [np.full(len(test), -np.inf) for _, test in splits], 0
    for (split, code, _), scores, converged in scored:
        best[split][scores > highest[split]] = code
        np.maximum(highest[split], scores, out=highest[split])
        unconverged += not converged
    return best, unconverged


def _with_rbf(features: sparse.csr_array, truth: np.ndarray, split: Split, C: float) -> np.ndarray:
    training, test = (features[rows] for rows in split)
    return rbf_predictions(training, truth[split[0]], test, 1 / feature_count(training), [C])[0]


def _vote_between_pairs(
    features: sparse.csr_array,
    truth: np.ndarray,
    splits: Sequence[Split],
    settings: SvmSettings,
    tol: float,
) -> tuple[list[np.ndarray], int]:
    """A tie goes to the first class, as in LibSVM."""
    classes = int(truth.max()) + 1
    seen = [np.bincount(truth[train], minlength=classes) > 0 for train, _ in splits]
    problems = [
        Problem(number, code, rival)
        for code, rival in combinations(range(classes), 2)
        for number, has in enumerate(seen)
        if has[code] and has[rival]
    ]
    # A class that training had starts with a vote, so that a lone one wins.
    votes = [np.outer(has, np.ones(len(test))) for has, (_, test) in zip(seen, splits, strict=True)]
    training, unconverged = [train for train, _ in splits], 0
    solved = solve(features, truth, training, problems, C=settings.C, tol=tol, seed=settings.seed)
    for (split, code, rival), scores, converged in solved:
        won = scores[splits[split][1]] > 0
        votes[split][code] += won
        votes[split][rival] += ~won
        unconverged += not converged
    return [tally.argmax(axis=0) for tally in votes], unconverged


def _library_fit(
    features: sparse.csr_array, target: np.ndarray, settings: SvmSettings
) -> tuple[Any, bool]:
    # Importing scikit-learn takes longer than most jobs of our own solver.
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import SVC, LinearSVC

    if settings.solver == "libsvm":
        return SVC(kernel="linear", C=settings.C).fit(features, target), True
    model = LinearSVC(C=settings.C, dual=True, tol=TOLERANCE, random_state=settings.seed)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.fit(features, target)
    return model, bool(model.n_iter_ < model.max_iter)
