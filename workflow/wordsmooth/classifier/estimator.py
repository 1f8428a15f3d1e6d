"""The classifier as a scikit-learn estimator."""

import warnings
from collections.abc import Iterable
from numbers import Integral
from os import PathLike, fspath
from pathlib import Path
from types import NoneType
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils.validation import check_is_fitted

from wordsmooth.classifier.data.checked import CheckedSample, typed_sample
from wordsmooth.classifier.data.codebook import Codebook
from wordsmooth.classifier.data.dataset import Dataset
from wordsmooth.classifier.data.inputs import (
    Parents,
    bounded_texts,
    group_column,
    label_pairs,
    weight_column,
)
from wordsmooth.classifier.data.pile import sampled_pile
from wordsmooth.classifier.model.file import load_model, save_model
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Cutoff, Prediction
from wordsmooth.classifier.tasks.multilabel import by_text
from wordsmooth.classifier.training.train import TrainingSettings, train
from wordsmooth.classifier.trust.calibration import calibrated
from wordsmooth.classifier.trust.precision import check_share
from wordsmooth.classifier.trust.shares.estimation import Shares, estimate_shares
from wordsmooth.classifier.views.text_map import NOT_ENGLISH, looks_english
from wordsmooth.runtime.errors import InputError
from wordsmooth.runtime.parallel import job_count
from wordsmooth.runtime.parameters import FLAG, SEED, Allowed, check_parameters
from wordsmooth.runtime.progress import showing_progress

_PARAMETERS = {
    "encoder": Allowed("a name, a path or None", (str, PathLike, NoneType)),
    "distil": FLAG,
    "balanced": FLAG,
    "n_jobs": Allowed("an int or None", (Integral, NoneType)),
    "random_state": SEED,
}


class Mislabelled(NamedTuple):
    """A training row, by its index, that the model would label otherwise."""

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
        The labels, sorted. One that is under two parents stands for each, as "Room > Other".
    parents_ : array of shape (classes,), or None
        The parent of each of those.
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
        labels: Iterable[Any] | None = None,
        unlabelled: Iterable[str] | None = None,
        *,
        times: Iterable[Any] | None = None,
        groups: Iterable[Any] | None = None,
        sample_weight: Iterable[float] | None = None,
        parents: Parents = None,
        codebook: Any = None,
        multilabel: bool = False,
        picked: Iterable[bool] | bool = False,
        progress: bool = False,
    ) -> Self:
        """Train. `labels` has a label for each text, or a list of them, which may be empty.

        It may also be an indicator matrix, with a column of 0 and 1 for each label.
        `parents` has each text's parent or list of them, or maps each label to its parent.
        `unlabelled` texts of the same kind help most when labels are few.

        With `times` (numbers or dates) validation runs forward in time, and with `groups`
        across groups. `sample_weight` says how much a row matters.
        Each has an entry per labelled text. So may `picked`, for rows that `pick` chose.

        A `codebook` is a list of labels, a dict of their descriptions, or a DataFrame with the
        columns `label` and perhaps `description` and `parent`. With one, `labels` can be None, and
        `multilabel` then says whether a text can have several.
        """
        check_parameters(self, _PARAMETERS)
        if labels is None and codebook is None:
            raise InputError("Training needs labels, or a codebook.")
        if labels is None:
            more = [] if unlabelled is None else bounded_texts(unlabelled)
            texts, labels, unlabelled = [], [], bounded_texts(texts) + more
        book = None if codebook is None else Codebook.of(codebook)
        dataset = Dataset.of(
            texts,
            labels,
            unlabelled,
            times,
            groups,
            sample_weight,
            parents,
            book,
            picked,
            multilabel,
        )
        if book and not self.encoder and not looks_english(dataset.texts + dataset.unlabelled):
            warnings.warn(NOT_ENGLISH, stacklevel=2)
        encoder = fspath(self.encoder) if self.encoder else None
        settings = TrainingSettings(
            encoder, self.random_state, job_count(self.n_jobs), self.balanced, self.distil
        )
        with showing_progress(progress):
            trained = train(dataset, settings)
        task = dataset.task

        def named(codes: tuple[int, ...]) -> Any:
            return task.of_one_text([task.names[code] for code in codes])

        self.likely_mislabelled_ = [
            Mislabelled(row, named(dataset.classes_of(row)), named(other), sure)
            for row, other, sure in trained.suspects
        ]
        return self._hold(trained.model)

    def predict(
        self, texts: Iterable[str], precision: float | None = None, confidence: float | None = None
    ) -> Any:
        """An array of each text's best label; or with several labels, a list for each text.

        Given one of the two bounds, a label that is too unsure is None, or left off its list.
        `precision` is how often the labels must be right. It is judged on all of `texts`, so a
        text's answer can depend on the others. `confidence` is a fixed cutoff.
        """
        prediction = self._predict(texts, for_precision=precision is not None)
        cutoff = self._cutoff(prediction, precision, confidence)
        if cutoff or prediction.task.multilabel:
            return prediction.answers(prediction.labels(cutoff))
        return prediction.guesses()

    def predict_parents(
        self, texts: Iterable[str], precision: float | None = None, confidence: float | None = None
    ) -> Any:
        """The parents of what `predict` gives. Under a bound, a sure parent also stands alone."""
        prediction = self._predict(texts, for_precision=precision is not None)
        if self.parents_ is None:
            raise InputError("This model has no parents. Pass them to fit.")
        cutoff = self._cutoff(prediction, precision, confidence)
        if cutoff or prediction.task.multilabel:
            return prediction.upper.answers(prediction.parents(cutoff))
        return self.parents_[prediction.best]

    def score(
        self,
        texts: Iterable[str],
        labels: Iterable[Any],
        sample_weight: Iterable[float] | None = None,
    ) -> float:
        """The accuracy. With several labels, a text counts only if all are right."""
        predicted = self.predict(texts)
        if isinstance(predicted, np.ndarray):
            return accuracy_score(labels, predicted, sample_weight=sample_weight)
        rows = label_pairs(labels, None, len(predicted))[0]
        right = [
            {n for n, _ in row} == set(ours) for row, ours in zip(rows, predicted, strict=True)
        ]
        return accuracy_score(np.ones(len(right), bool), right, sample_weight=sample_weight)

    def calibrate(
        self, texts: Iterable[str], labels: Iterable[Any], parents: Parents = None
    ) -> Self:
        """Set the cutoffs from a checked random sample of a pile. They then stand for any pile.

        A label that the model lacks marks a text as out of scope, and "" one that was left blank.
        """
        checked = self._checked(texts, labels, parents)
        return self._hold(calibrated(self.model_, checked))

    def shares(
        self,
        texts: Iterable[str],
        checked: tuple[Iterable[Any], ...] | None = None,
        *,
        by: Any = None,
        weights: Iterable[float] | None = None,
        sample: bool = False,
    ) -> pd.DataFrame:
        """Each `label`'s `share` of the texts, with a 95% interval from `low` to `high`.

        `checked` is the texts and labels, and perhaps parents, of a random sample that a person
        labelled. With it, the intervals hold whatever the model's faults. Without, they assume
        that each label's texts are like its training texts, and are NaN where they are not.

        `by` is each text's group, or a DataFrame or dict of such columns to cross. With `sample` or
        survey `weights`, the intervals are for the population that the texts were drawn from.
        """
        return self._shares(texts, checked, by, weights, sample).table()

    def differences(
        self,
        texts: Iterable[str],
        checked: tuple[Iterable[Any], ...] | None = None,
        *,
        by: Any,
        weights: Iterable[float] | None = None,
    ) -> pd.DataFrame:
        """How each share differs between the values of the last column of `by`, as in `shares`.

        A `p_value` under 0.05 marks a real `difference`; one in twenty of those may be false.
        """
        return self._shares(texts, checked, by, weights, True).differences()

    def predict_proba(self, texts: Iterable[str]) -> np.ndarray:
        """Shape (texts, classes). A text with nothing known gets the classes' base rates."""
        prediction = self._predict(texts)
        return prediction.task.for_scikit_learn(prediction.probabilities)[1]

    def coverage(self, precision: float) -> float:
        """The share of texts that `predict` is expected to label at this precision.

        With several labels, it is the share of its labels that the model keeps.
        """
        check_is_fitted(self)
        return self.model_.coverage(precision)

    def reasons(self, texts: Iterable[str], precision: float) -> np.ndarray:
        """Why `predict` leaves each text out: "unsure", "unfamiliar", "nothing known" or None."""
        prediction = self._predict(texts, for_precision=True)
        return prediction.reasons(self.model_.cutoff(precision, prediction))

    def unfamiliar_share(self, texts: Iterable[str]) -> float:
        """How much of a pile looks unlike the training texts, or the checked ones if calibrated."""
        prediction = self._predict(texts, for_precision=True)
        thresholds = self.model_.thresholds
        return thresholds.unfamiliar_share(
            thresholds.tally(prediction), int(np.sum(~prediction.known)), len(prediction)
        )

    def explain(self, texts: Iterable[str]) -> list[Any]:
        """For each text, an `Explanation` of its best label; with several, a dict of them."""
        prediction = self._predict(texts, explain=True)
        reasons = [why for batch in prediction.explanations for why in batch]
        if not prediction.task.multilabel:
            return reasons
        names = [prediction.task.names[code] for code in prediction.candidates.classes]
        named = list(zip(names, reasons, strict=True))
        return list(map(dict, by_text(prediction.candidates.texts, named, len(prediction))))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model as one file of plain data, whole or not at all."""
        check_is_fitted(self)
        save_model(self.model_, Path(path))

    @classmethod
    def load(cls, path: str | PathLike[str], encoder: str | PathLike[str] | None = None) -> Self:
        """Read a model that `save` wrote. `encoder` says where its encoder is now."""
        model = load_model(Path(path), fspath(encoder) if encoder else None)
        return cls(encoder=model.cascade.scorer.source.name if model.cascade else None)._hold(model)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = tags.input_tags.string = True
        return tags

    def _hold(self, model: Model) -> Self:
        self.model_, self.estimate_ = model, model.estimate
        self.classes_ = model.task.for_scikit_learn(np.zeros((0, len(model.classes))))[0]
        self.parents_ = np.array(model.task.parents) if model.task.parents else None
        return self

    def _checked(
        self, texts: Iterable[str], labels: Iterable[Any], parents: Parents = None
    ) -> CheckedSample:
        check_is_fitted(self)
        texts = bounded_texts(texts)
        task, rows = self.model_.task, label_pairs(labels, parents, len(texts))[0]
        return typed_sample(task, texts, rows)

    def _shares(
        self,
        texts: Iterable[str],
        checked: tuple[Iterable[Any], ...] | None,
        by: Any,
        weights: Iterable[float] | None,
        sample: bool,
    ) -> Shares:
        check_is_fitted(self)
        if checked is not None and (
            not isinstance(checked, tuple | list) or len(checked) not in (2, 3)
        ):
            raise InputError("checked must be a pair: the checked texts, and their labels.")
        known, texts = self._checked(*checked).distinct() if checked else None, bounded_texts(texts)
        names, groups = group_column(by, len(texts))
        amounts = [1.0] * len(texts) if weights is None else weight_column(weights, len(texts))
        rows = zip(groups, texts, amounts, strict=True)
        pile = sampled_pile(rows, len(self.classes_), known.texts if known else ())
        return estimate_shares(self.model_, pile, known, names, sample or weights is not None)

    def _cutoff(
        self, pile: Prediction, precision: float | None, confidence: float | None
    ) -> Cutoff | None:
        if precision is not None and confidence is not None:
            raise InputError("Give a precision or a confidence, not both.")
        if confidence is not None:
            check_share(confidence, "confidence")
            return Cutoff(confidence=confidence)
        return None if precision is None else self.model_.cutoff(precision, pile)

    def _predict(
        self, texts: Iterable[str], explain: bool = False, for_precision: bool = False
    ) -> Prediction:
        check_is_fitted(self)
        return self.model_.predict(bounded_texts(texts), explain, self.n_jobs, for_precision)
