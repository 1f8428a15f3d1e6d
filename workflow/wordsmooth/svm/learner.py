"""The support vector machine of the smoothing study."""

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC, LinearSVC

from wordsmooth.stats.splits import Learner

if TYPE_CHECKING:
    from wordsmooth.svm.converging import ConvergingSvm

Svm: TypeAlias = "LinearSVC | SVC | ConvergingSvm"

_MOST_TEXTS_FOR_LIBLINEAR = 50_000
_TOLERANCE = 0.1  # it scores the same as the default, several times faster


@dataclass(frozen=True)
class SvmSettings:
    solver: Literal["auto", "liblinear", "libsvm"]
    C: float
    max_training_texts: int | None
    seed: int


def fit_quietly(model: Svm, features: sparse.csr_array, target: np.ndarray) -> bool:
    """Fit `model` and return whether it converged, which the result tables record."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        model.fit(features, target)
    return bool(model.max_iter < 0 or np.max(model.n_iter_) < model.max_iter)


def make_svm(settings: SvmSettings, texts: int) -> Svm:
    """The SVM for this many training texts."""
    if settings.solver == "libsvm":
        return SVC(kernel="linear", C=settings.C)
    if settings.solver == "auto" and texts > _MOST_TEXTS_FOR_LIBLINEAR:
        from wordsmooth.svm.converging import ConvergingSvm  # Numba is slow to import

        return ConvergingSvm(settings.C, _TOLERANCE, settings.seed)
    return LinearSVC(C=settings.C, dual=True, tol=_TOLERANCE, random_state=settings.seed)


def svm_learner(features: sparse.csr_array, truth: np.ndarray, settings: SvmSettings) -> Learner:
    def learn(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, bool]:
        model = make_svm(settings, len(train))
        converged = fit_quietly(model, features[train], truth[train])
        return model.predict(features[test]), converged

    return learn
