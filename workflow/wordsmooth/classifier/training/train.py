"""From labelled texts to a model."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import f1_score
from threadpoolctl import threadpool_limits

from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.model.estimate import Estimate
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.precision import precision_curve
from wordsmooth.classifier.suspects import Suspect, likely_mislabelled
from wordsmooth.classifier.training.ensemble import prepare_ensemble
from wordsmooth.classifier.training.examples import Examples
from wordsmooth.classifier.training.splits import validation_splits
from wordsmooth.classifier.training.validation import Validation, validate_views
from wordsmooth.classifier.views.spaces import EncoderSpace
from wordsmooth.text.copies import copy_ids
from wordsmooth.text.fingerprints import fingerprints


@dataclass(frozen=True)
class TrainingSettings:
    encoder: str | None
    seed: int
    jobs: int


@dataclass(frozen=True)
class Trained:
    """`suspects` are the training rows most likely to be mislabelled."""

    model: Model
    suspects: list[Suspect]
    validation: Validation


def train(
    examples: Examples, settings: TrainingSettings, announce: Callable[[str], None] = lambda _: None
) -> Trained:
    """Train a model. `announce` is told of each step as it starts."""
    truth, seed, copies = examples.truth, settings.seed, copy_ids(examples.texts)
    splits = validation_splits(truth, copies, examples.times, examples.groups, seed)
    encoded = None
    if settings.encoder:
        announce("Encoding the texts")
        encoder = load_encoder(EncoderSource(settings.encoder))
        encoded = EncoderSpace(encoder.source, encoder.encode(examples.texts, settings.jobs), seed)
    # Views are fitted side by side on one thread each, so the number of jobs cannot change a sum.
    with threadpool_limits(1):
        announce("Learning the words")
        ensemble = prepare_ensemble(examples.texts + examples.unlabelled, truth, encoded, seed)
        announce("Validating")
        validation = validate_views(ensemble, splits, settings.jobs)
        probabilities = validation.probabilities(copies, seed)
        announce("Fitting the model")
        mix = validation.mix(seed)
        fitted = ensemble.mixed(mix, settings.jobs)

    held, best = validation.held, probabilities.argmax(axis=1)
    model = Model(
        classes=examples.classes,
        sizes=np.bincount(truth).tolist(),
        seen=np.unique(fingerprints(examples.texts)),
        correction=mix.correction,
        curve=precision_curve(probabilities.max(axis=1), best == held.truth),
        estimate=_estimate(validation, best, examples.method) if splits else None,
        **fitted,
    )
    # A row whose class its fold never saw is bound to look wrong.
    fair = np.flatnonzero(held.taught[np.arange(len(best)), held.truth])
    suspects = [
        suspect._replace(row=int(validation.rows[fair[suspect.row]]))
        for suspect in likely_mislabelled(probabilities[fair], held.truth[fair])
    ]
    return Trained(model, suspects, validation)


def _estimate(validation: Validation, best: np.ndarray, method: str) -> Estimate:
    """Every held-out row counts for accuracy; macro-F covers the classes that can be scored."""
    truth, taught = validation.held.truth, validation.held.taught
    scorable = np.unique(truth[taught[np.arange(len(truth)), truth]]).tolist()
    found = f1_score(truth, best, labels=range(taught.shape[1]), average=None, zero_division=0)
    f_scores = [float(f) if code in scorable else None for code, f in enumerate(found)]
    macro_f = float(found[scorable].mean()) if scorable else 0.0
    return Estimate(method, len(truth), float(np.mean(best == truth)), macro_f, f_scores)
