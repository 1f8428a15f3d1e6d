"""Set a model's thresholds from checked rows."""

from dataclasses import replace

import numpy as np

from wordsmooth.classifier.data.checked import CheckedSample
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.trust.thresholds import learn_thresholds
from wordsmooth.runtime.errors import InputError


def calibrated(model: Model, checked: CheckedSample) -> Model:
    """The model with cutoffs from a random sample of a pile. Any other label is out of scope."""
    prediction = model.predict(checked.texts)
    judged = ~prediction.duplicate
    if model.has_seen(checked.texts)[judged].sum() > judged.sum() / 2:
        raise InputError(
            "Most of these texts were in training, so the model would look better than it is. "
            "Check rows from the pile that you want to label."
        )
    weights = np.ones(len(prediction))
    thresholds = learn_thresholds(prediction, checked.task, checked.marks, weights, "checked")
    return replace(model, thresholds=thresholds)
