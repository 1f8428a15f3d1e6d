"""From labelled texts to a model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.nearness import sureness
from wordsmooth.classifier.model.precision import precision_curve
from wordsmooth.classifier.suspects import Suspect
from wordsmooth.classifier.training import judging
from wordsmooth.classifier.training.cascade import rows_to_encode, second_opinion
from wordsmooth.classifier.training.ensemble import prepare_ensemble
from wordsmooth.classifier.training.examples import Examples
from wordsmooth.classifier.training.nearness import learn_nearness
from wordsmooth.classifier.training.pruning import without_useless_views
from wordsmooth.classifier.training.repeats import Repeats, numbered
from wordsmooth.classifier.training.splits import validation_splits
from wordsmooth.classifier.training.validation import (
    Validation,
    validate_views,
)
from wordsmooth.classifier.views.spaces import EncoderSpace
from wordsmooth.errors import InputError
from wordsmooth.text.fingerprints import fingerprints
from wordsmooth.text.near_copies import near_copy_ids
from wordsmooth.text.terms import count_terms


@dataclass(frozen=True)
class TrainingSettings:
    """With `balanced`, every class matters alike, however few rows it has.

    With `distil`, the encoder only teaches, and the model predicts without it.
    """

    encoder: str | None
    seed: int
    jobs: int
    balanced: bool = False
    distil: bool = False


@dataclass(frozen=True)
class Trained:
    """`suspects` are the training rows most likely to be mislabelled."""

    model: Model
    suspects: list[Suspect]
    validation: Validation
    repeats: Repeats


def train(
    examples: Examples, settings: TrainingSettings, announce: Callable[[str], None] = lambda _: None
) -> Trained:
    """Train a model. `announce` is told of each step as it starts."""
    seed, classes, prints = settings.seed, len(examples.classes), fingerprints(examples.texts)
    used, jobs = np.flatnonzero(examples.weights), settings.jobs
    firsts, pair_of = numbered(
        np.unique(prints[used], return_inverse=True)[1], examples.truth[used]
    )
    kept, rows = used[firsts], np.bincount(pair_of)
    texts, truth = [examples.texts[row] for row in kept.tolist()], examples.truth[kept]
    if len(np.unique(truth)) < classes:
        raise InputError("Every class needs a row whose sample weight is above 0.")

    unlabelled = list(dict.fromkeys(examples.unlabelled))
    if settings.distil and not (settings.encoder and unlabelled):
        raise InputError("Distilling needs an encoder, and unlabelled texts for it to teach on.")
    if settings.distil:
        unlabelled = [unlabelled[row] for row in rows_to_encode(len(unlabelled), seed).tolist()]
    encoder = load_encoder(EncoderSource(settings.encoder)) if settings.encoder else None

    announce("Learning the words")
    terms = count_terms(texts + unlabelled)
    if not np.any(terms.word_bag.texts < len(texts)):
        raise InputError("None of the labelled texts has any words.")
    repeats = Repeats(rows, truth, prints[kept], near_copy_ids(terms, len(texts)))
    times, groups = (None if by is None else by[kept] for by in (examples.times, examples.groups))
    splits = validation_splits(
        truth, repeats.groups, times, groups, seed, repeats.recurring, len(examples.unlabelled)
    )
    importance = np.bincount(pair_of, examples.weights[used]) / rows
    teacher = embeddings = None
    if encoder:
        announce("Encoding the texts")
        if settings.distil:
            teacher = EncoderSpace(encoder.encode(texts + unlabelled, jobs), len(texts), seed)
        else:
            sample = rows_to_encode(len(texts), seed).tolist()
            embeddings = encoder.encode([texts[row] for row in sample], jobs)

    # Views are fitted side by side on one thread each, so the number of jobs cannot change a sum.
    with threadpool_limits(1):
        weights = repeats.training_weights * importance
        ensemble = prepare_ensemble(terms, truth, weights, teacher, seed)
        del terms
        announce("Validating")
        if settings.balanced:
            importance = _balanced(importance, repeats)
        validate = partial(
            validate_views, ensemble, repeats=repeats, importance=importance, jobs=jobs
        )
        ensemble, validation = without_useless_views(ensemble, validate(splits), validate)
        probabilities = validation.probabilities(seed)
        announce("Fitting the model")
        mix = validation.mix(seed)
        fitted = ensemble.mixed(mix, jobs)
        judged = np.arange(len(probabilities))
        if encoder and embeddings is not None:
            second = second_opinion(
                ensemble, validation, probabilities, splits, encoder.source, embeddings, jobs
            )
            fitted["head"], judged = second.head, second.rows
            probabilities[judged] = second.probabilities

    best = probabilities.argmax(axis=1)
    right, held = best == validation.held.truth, validation.held
    nearness, near = learn_nearness(ensemble, splits, best, right)
    sure = sureness(probabilities.max(axis=1), near, nearness.usual)
    model = Model(
        classes=examples.classes,
        sizes=np.bincount(examples.truth[used]).tolist(),
        seen=np.unique(prints[kept]),
        nearness=nearness,
        stock=repeats.stock_answers(classes),
        correction=mix.correction,
        curve=precision_curve(sure[judged], right[judged], held.counts[judged]),
        estimate=judging.estimate(
            validation.take(judged) if encoder else validation,
            best[judged],
            repeats,
            examples.method,
        ),
        **fitted,
    )
    by_pair, ends = used[np.argsort(pair_of, kind="stable")], np.cumsum(rows)
    suspects = [
        suspect._replace(row=row)
        for suspect in judging.suspects(validation, probabilities, repeats)
        for row in by_pair[ends[suspect.row] - rows[suspect.row] : ends[suspect.row]].tolist()
    ]
    return Trained(model, suspects, validation, repeats)


def _balanced(importance: np.ndarray, repeats: Repeats) -> np.ndarray:
    """Scale each class to the same total. The SVMs are balanced already, so only the mix is."""
    totals = np.bincount(repeats.truth, importance * repeats.validation_weights)
    return importance * (totals.mean() / totals)[repeats.truth]
