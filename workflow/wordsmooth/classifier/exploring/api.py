"""`discover` and `pick`, for Python."""

import warnings
from collections.abc import Iterable
from os import PathLike, fspath

import numpy as np
from sklearn.utils.validation import check_is_fitted

from wordsmooth.classifier.data.inputs import bounded_texts
from wordsmooth.classifier.estimator import ShortTextClassifier
from wordsmooth.classifier.exploring.picking import ROWS_TO_PICK, pick_rows
from wordsmooth.classifier.exploring.sample import Settings
from wordsmooth.classifier.exploring.themes import Themes, find_themes
from wordsmooth.classifier.model.model import Model
from wordsmooth.runtime.parallel import job_count
from wordsmooth.runtime.progress import showing_progress

Encoder = str | PathLike[str] | None


def discover(
    texts: Iterable[str],
    themes: int | None = None,
    *,
    model: ShortTextClassifier | None = None,
    encoder: Encoder = None,
    n_jobs: int | None = None,
    random_state: int = 0,
    progress: bool = False,
) -> Themes:
    """Group texts into so many `themes`, or a well-fitting number of them.

    With a `model`, only the texts that it finds unfamiliar are grouped.
    """
    settings = _settings(encoder, random_state, n_jobs)
    with showing_progress(progress):
        found = find_themes(bounded_texts(texts), themes, _fitted(model), settings)
    _warn(found.notices)
    return found


def pick(
    texts: Iterable[str],
    rows: int = ROWS_TO_PICK,
    *,
    labelled: Iterable[str] = (),
    model: ShortTextClassifier | None = None,
    encoder: Encoder = None,
    n_jobs: int | None = None,
    random_state: int = 0,
    progress: bool = False,
) -> np.ndarray:
    """The indices of the texts most worth labelling next, the most useful first.

    None is among the `labelled` texts, or the `model`'s training texts. They are no random sample,
    so pass `picked=True` to `fit`, and never give them to `calibrate` or `shares`.
    """
    settings, done = _settings(encoder, random_state, n_jobs), bounded_texts(labelled)
    with showing_progress(progress):
        found, notices = pick_rows(bounded_texts(texts), rows, done, _fitted(model), settings)
    _warn(notices)
    return found


def _settings(encoder: Encoder, seed: int, jobs: int | None) -> Settings:
    return Settings(fspath(encoder) if encoder else None, seed, job_count(jobs))


def _fitted(model: ShortTextClassifier | None) -> Model | None:
    if model is not None:
        check_is_fitted(model)
    return None if model is None else model.model_


def _warn(notices: list[str]) -> None:
    for notice in notices:
        warnings.warn(notice, stacklevel=3)
