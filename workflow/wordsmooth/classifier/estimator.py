"""The classifier as a scikit-learn estimator."""

from collections.abc import Iterable
from numbers import Integral
from os import PathLike, fspath
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils._param_validation import Interval
from sklearn.utils.validation import check_is_fitted

from wordsmooth.classifier.checked import calibrated
from wordsmooth.classifier.model.explanation import Explanation
from wordsmooth.classifier.model.file import load_model, save_model
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.precision import Cutoff, check_share
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.training.examples import bounded_texts, checked_examples
from wordsmooth.classifier.training.train import TrainingSettings, train
from wordsmooth.errors import InputError
from wordsmooth.text.tokens import one_column
from wordsmooth.threads import job_count


class Mislabelled(NamedTuple):
    """A training row, by its index, that the model would give another label."""

    row: int
    label: Any
    suggestion: Any
    confidence: float


class ShortTextClassifier(ClassifierMixin, BaseEstimator):
    """Sort texts in any language into classes, with calibrated probabilities.

    Parameters
    ----------
    encoder : str, path or None
        A sentence encoder in ONNX form, as a Hugging Face name or a folder. It is more accurate
        and far slower, and needs the `encoder` extra.
    distil : bool
        Whether the encoder only teaches, on the unlabelled texts. The model then needs no encoder.
    balanced : bool
        Whether every class matters alike. It finds more of a rare class, at some cost in accuracy.
    n_jobs : int or None
        The number of threads; None or -1 is every core. It never changes the model.
    random_state : int
        The seed of the folds and the solvers.

    Attributes
    ----------
    classes_ : array of shape (classes,)
        The labels, sorted.
    estimate_ : Estimate or None
        The accuracy and macro-F to expect; None if there were too few rows to tell.
    likely_mislabelled_ : list of Mislabelled
        The training rows to check first. It is not saved.

    Examples
    --------
    >>> texts = ["printer jams", "printer is dead", "reset my password", "password expired"]
    >>> model = ShortTextClassifier().fit(texts, ["hardware", "hardware", "account", "account"])
    >>> model.predict(["lost pasword"]).tolist()
    ['account']
    """

    _parameter_constraints: ClassVar[dict[str, Any]] = {
        "encoder": [str, PathLike, None],
        "distil": ["boolean"],
        "balanced": ["boolean"],
        "n_jobs": [Integral, None],
        "random_state": [Interval(Integral, 0, 2**32 - 1, closed="both")],
    }

    def __init__(
        self,
        *,
        encoder: str | PathLike[str] | None = None,
        distil: bool = False,
        balanced: bool = False,
        n_jobs: int | None = None,
        random_state: int = 0,
    ) -> None:
        self.encoder = encoder
        self.distil = distil
        self.balanced = balanced
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(
        self,
        texts: Iterable[str],
        labels: Iterable[Any],
        unlabelled: Iterable[str] | None = None,
        *,
        times: Iterable[Any] | None = None,
        groups: Iterable[Any] | None = None,
        sample_weight: Iterable[float] | None = None,
    ) -> Self:
        """Train. `unlabelled` texts of the same kind help most when labels are few.

        With `times` (numbers or dates) validation runs forward in time, and with `groups`
        across groups. `sample_weight` says how much a row matters.
        Each has an entry per labelled text.
        """
        self._validate_params()
        examples = checked_examples(texts, labels, unlabelled, times, groups, sample_weight)
        encoder = fspath(self.encoder) if self.encoder else None
        trained = train(
            examples,
            TrainingSettings(
                encoder, self.random_state, job_count(self.n_jobs), self.balanced, self.distil
            ),
        )
        names = examples.classes
        self.likely_mislabelled_ = [
            Mislabelled(s.row, names[examples.truth[s.row]], names[s.suggestion], s.confidence)
            for s in trained.suspects
        ]
        return self._hold(trained.model)

    def predict(
        self, texts: Iterable[str], precision: float | None = None, confidence: float | None = None
    ) -> np.ndarray:
        """Each text's best label. Given one of the two bounds, None where it is too unsure.

        `precision` is how often the labels must be right. It is judged on all of `texts`, so a
        text's answer can depend on the others. `confidence` is a fixed cutoff.
        """
        if precision is not None and confidence is not None:
            raise InputError("Give a precision or a confidence, not both.")
        prediction = self._predict(texts)
        if precision is not None:
            return prediction.answers(self.model_.cutoff(precision, prediction))
        if confidence is not None:
            check_share(confidence, "confidence")
            return prediction.answers(Cutoff(confidence=confidence))
        return prediction.guesses()

    def calibrate(self, texts: Iterable[str], labels: Iterable[Any]) -> Self:
        """Set the cutoffs from a checked random sample of a pile. They then stand for any pile.

        A label that the model lacks marks a text as out of scope.
        """
        check_is_fitted(self)
        return self._hold(
            calibrated(self.model_, bounded_texts(texts), one_column(labels, "labels"))
        )

    def predict_proba(self, texts: Iterable[str]) -> np.ndarray:
        """Shape (texts, classes). A text with nothing known gets the classes' base rates."""
        return self._predict(texts).probabilities

    def coverage(self, precision: float) -> float:
        """The share of texts that `predict` is expected to label at this precision."""
        check_is_fitted(self)
        return self.model_.coverage(precision)

    def explain(self, texts: Iterable[str]) -> list[Explanation]:
        """For each text, what every word added to the score of its best label."""
        return [why for batch in self._predict(texts, explain=True).explanations for why in batch]

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as one file of plain data, whole or not at all."""
        check_is_fitted(self)
        save_model(self.model_, Path(path))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read a model that `save` wrote."""
        model = load_model(Path(path))
        return cls(encoder=model.head.source.name if model.head else None)._hold(model)

    def _hold(self, model: Model) -> Self:
        self.model_, self.estimate_, self.classes_ = model, model.estimate, model.class_array
        return self

    def _predict(self, texts: Iterable[str], explain: bool = False) -> Prediction:
        check_is_fitted(self)
        return self.model_.predict(bounded_texts(texts), explain, self.n_jobs)
