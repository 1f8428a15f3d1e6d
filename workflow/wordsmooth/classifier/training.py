"""From labelled texts to a model."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import f1_score
from threadpoolctl import threadpool_limits

from wordsmooth.classifier.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.encoder_head import EncoderHead
from wordsmooth.classifier.ensemble import ENCODED, Ensemble, centred, prepare_ensemble
from wordsmooth.classifier.estimate import Estimate, Suspect, likely_mislabelled
from wordsmooth.classifier.examples import Examples
from wordsmooth.classifier.mixing import Mix
from wordsmooth.classifier.model import Model
from wordsmooth.classifier.precision import precision_curve
from wordsmooth.classifier.splits import validation_splits
from wordsmooth.classifier.tables import Tables, fold_tables
from wordsmooth.classifier.validation import Validation, cross_validate
from wordsmooth.text.copies import copy_ids
from wordsmooth.text.fingerprints import fingerprints
from wordsmooth.threads import in_threads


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
    encoder, embeddings = None, None
    if settings.encoder:
        announce("Encoding the texts")
        encoder = load_encoder(EncoderSource(settings.encoder))
        embeddings = encoder.encode(examples.texts, settings.jobs)
    # Views are fitted side by side on one thread each, so the number of jobs cannot change a sum.
    with threadpool_limits(1):
        announce("Learning the words")
        ensemble = prepare_ensemble(examples.texts + examples.unlabelled, truth, embeddings, seed)
        announce("Validating")
        validation = cross_validate(ensemble, splits, settings.jobs)
        probabilities = validation.probabilities(copies, seed)
        announce("Fitting the model")
        mix = validation.mix(seed)
        tables, head = _fit_all(ensemble, mix, encoder.source if encoder else None, settings.jobs)

    held, best = validation.held, probabilities.argmax(axis=1)
    model = Model(
        examples.classes,
        np.bincount(truth).tolist(),
        np.unique(fingerprints(examples.texts)),
        ensemble.views.vocabulary,
        tables,
        head,
        mix.correction,
        precision_curve(probabilities.max(axis=1), best == held.truth),
        _estimate(validation, best, examples.method) if splits else None,
    )
    # A row whose class its fold never saw is bound to look wrong.
    fair = np.flatnonzero(held.taught[np.arange(len(best)), held.truth])
    suspects = [
        suspect._replace(row=int(validation.rows[fair[suspect.row]]))
        for suspect in likely_mislabelled(probabilities[fair], held.truth[fair])
    ]
    return Trained(model, suspects, validation)


def _fit_all(
    ensemble: Ensemble, mix: Mix, source: EncoderSource | None, jobs: int
) -> tuple[Tables, EncoderHead | None]:
    """Fit each view to every row, and add them up by the mix."""

    def weighted_sums(half: list[str]) -> tuple[np.ndarray, np.ndarray | None]:
        total, encoded = ensemble.views.design.zero_weights(ensemble.views.classes), None
        for name, weights in ensemble.fit(half, np.arange(len(ensemble.truth))):
            weights *= np.float32(mix.weights[ensemble.names.index(name)])
            if name == ENCODED:
                encoded = weights
            else:
                total += weights
            del weights
        return total, encoded

    (total, encoded), (more, _) = in_threads(weighted_sums, ensemble.halves, ensemble.workers(jobs))
    total += more
    del more
    total[-1] += mix.biases
    head = None
    if source and ensemble.encoded and encoded is not None:
        head = EncoderHead(source, ensemble.encoded.landmarks, centred(encoded))
    return fold_tables(total, ensemble.views.vocabulary), head


def _estimate(validation: Validation, best: np.ndarray, method: str) -> Estimate:
    """Every held-out row counts for accuracy; macro-F covers the classes that can be scored."""
    truth, taught = validation.held.truth, validation.held.taught
    scorable = np.unique(truth[taught[np.arange(len(truth)), truth]]).tolist()
    found = f1_score(truth, best, labels=range(taught.shape[1]), average=None, zero_division=0)
    f_scores = [float(f) if code in scorable else None for code, f in enumerate(found)]
    macro_f = float(found[scorable].mean()) if scorable else 0.0
    return Estimate(method, len(truth), float(np.mean(best == truth)), macro_f, f_scores)
