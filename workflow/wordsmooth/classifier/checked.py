"""Rows that a person has checked: match their labels to a model's classes, and set its cutoffs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.precision import precision_curve
from wordsmooth.errors import InputError
from wordsmooth.sheets.labels import label_key
from wordsmooth.sheets.sheet import as_text

NONE_OF_THESE = "none of these"


def label_codes(classes: Sequence[Any], given: Sequence[Any]) -> tuple[list[str], np.ndarray]:
    """The model's classes followed by any new labels, and each label's place among them."""
    names, labels = list(map(as_text, classes)), list(map(as_text, given))
    code_of = {label_key(name): code for code, name in enumerate(names)}
    exact = {name: code for code, name in enumerate(names)}
    for label in dict.fromkeys(labels):
        exact.setdefault(label, code_of.setdefault(label_key(label), len(names)))
        if exact[label] == len(names):
            names.append(label)
    return names, np.array([exact[label] for label in labels])


def calibrated(model: Model, texts: Sequence[str], labels: Sequence[Any]) -> Model:
    """The model with cutoffs from a random sample of a pile. Any other label is out of scope."""
    if len(texts) != len(labels):
        raise InputError(f"There are {len(texts):,} texts and {len(labels):,} labels.")
    truth, prediction = label_codes(model.classes, labels)[1], model.predict(texts)
    if not np.any(truth < len(model.classes)):
        raise InputError("None of the checked labels is a class of this model.")
    judged = ~prediction.stock
    if model.has_seen(texts)[judged].sum() > judged.sum() / 2:
        raise InputError(
            "Most of these texts were in training, so the model would look better than it is. "
            "Check rows from the pile that you want to label."
        )
    sureness, right = prediction.sureness * prediction.known, prediction.best == truth
    curve = precision_curve(sureness[judged], right[judged])
    return replace(model, curve=replace(curve, source="checked"))
