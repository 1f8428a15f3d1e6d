"""Set a model's thresholds from checked rows."""

from dataclasses import replace

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.checked import CheckedSample
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.trust.thresholds import checked_thresholds
from wordsmooth.runtime.errors import InputError
from wordsmooth.text.fingerprints import fingerprints
from wordsmooth.text.secrets import outline


def calibrated(model: Model, checked: CheckedSample) -> Model:
    """The model with cutoffs from a random sample of a pile.

    Any other label is out of scope, and a skipped row counts as wrong, since hard rows are the
    ones that people skip. A common text is judged by its own check, and takes no part in the curve.
    """
    checked = checked.distinct()
    prediction, weights = model.predict(checked.texts), checked.weights()
    if prediction.seen[~prediction.duplicate].sum() > np.sum(~prediction.duplicate) / 2:
        raise InputError(
            "Most of these texts were in training, so the model would look better than it is. "
            "Check rows from the pile that you want to label."
        )
    repeated = np.array([draw.copies for draw in checked.draws]) > 2
    common = prediction.duplicate | repeated & (weights >= defaults.COMMON_TEXT * weights.sum())
    found = prediction.candidates
    wrong = np.unique(found.texts[common[found.texts] & ~found.among(checked.marks)])
    outlines = (outline(checked.texts[row]) for row in wrong)
    memory = replace(
        model.memory, refuted=np.unique(fingerprints(outlines, model.vocabulary.spelling))
    )

    rest = checked.take(rows := np.flatnonzero(~common))
    # What an earlier calibration refuted is judged afresh.
    judged = replace(model, memory=memory).predict(rest.texts)
    thresholds = checked_thresholds(judged, rest.task, rest.marks, weights[rows])
    return replace(model, thresholds=thresholds, memory=memory)
