"""From labelled texts to a model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from wordsmooth.classifier.data.copies import Copies
from wordsmooth.classifier.data.dataset import Dataset
from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.tasks.task import Suspect
from wordsmooth.classifier.training.encoding import (
    Encoded,
    encoded_sample,
    second_opinion,
    teaching,
)
from wordsmooth.classifier.training.ensemble import prepare_ensemble
from wordsmooth.classifier.training.folds import validation_splits
from wordsmooth.classifier.training.judging import assumed, estimate, suspects
from wordsmooth.classifier.training.validation import (
    Validation,
    learn_nearness,
    validate_views,
    without_useless_views,
)
from wordsmooth.classifier.trust.thresholds import held_out_thresholds
from wordsmooth.classifier.views.spaces import EncoderSpace
from wordsmooth.runtime.errors import InputError
from wordsmooth.stats.splits import Split
from wordsmooth.text.near_copies import near_copy_ids
from wordsmooth.text.secrets import placeholders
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
    copies: Copies


def train(
    dataset: Dataset, settings: TrainingSettings, announce: Callable[[str], None] = lambda _: None
) -> Trained:
    """Train a model. `announce` is told of each step as it starts."""
    seed, jobs, task, copies = settings.seed, settings.jobs, dataset.task, Copies.of(dataset)
    unlabelled, teacher, encoded = _encode(copies.texts, dataset.unlabelled, settings, announce)
    announce("Learning the words")
    terms = count_terms(copies.texts + unlabelled)
    labelled = terms.word_bag.ids[terms.word_bag.texts < len(copies.texts)]
    if placeholders(terms.words)[labelled].all():
        raise InputError(
            "None of the labelled texts has any words. A code that only one text has does not "
            "count, since a model keeps no trace of what may be a secret."
        )
    copies = replace(copies, near=near_copy_ids(terms, len(copies.texts)))
    splits = _splits(dataset, copies, seed)

    # Views are fitted side by side on one thread each, so the number of jobs cannot change a sum.
    with threadpool_limits(1):
        weights, importance = copies.training_weights * copies.importance, copies.importance
        ensemble = prepare_ensemble(terms, task, copies.truth, weights, teacher, seed)
        del terms

        announce("Validating")
        if settings.balanced:  # the SVMs are balanced already, so only the mix is
            importance = importance * task.balance(
                copies.answers, importance * copies.validation_weights
            )
        validate = partial(
            validate_views, ensemble, copies=copies, importance=importance, jobs=jobs
        )
        ensemble, validation = without_useless_views(ensemble, validate(splits), validate)
        probabilities = validation.probabilities()

        announce("Fitting the model")
        scorers, cascade = ensemble.mixed(validation.mix, jobs), None
        judged, rows = validation, np.arange(len(probabilities))
        if encoded:
            second = second_opinion(ensemble, validation, probabilities, splits, encoded, jobs)
            cascade, judged, rows = second.cascade, validation.take(second.rows), second.rows
            probabilities[rows] = second.probabilities

        held, sizes, known = judged.held, copies.rows @ copies.truth, np.ones(len(rows), bool)
        task = task.tuned(probabilities[rows], held, settings.balanced)
        as_strangers = task.as_strangers(probabilities, validation.held.truth)
        both = [probabilities] if as_strangers is None else [probabilities, as_strangers]
        nearness, closeness = learn_nearness(
            ensemble, splits, validation.held.truth, *(some.argmax(axis=1) for some in both)
        )
        prediction, *strangers = (
            Prediction(task, some[rows], known, close[rows], ~known, ~known)
            for some, close in zip(both, closeness, strict=True)
        )
        model = Model(
            task=task,
            rows=int(copies.rows.sum()),
            sizes=sizes.astype(int).tolist(),
            assumed=assumed(prediction, held, sizes / copies.rows.sum()),
            vocabulary=ensemble.features.words.vocabulary,
            scorers=scorers,
            calibrator=validation.mix.calibrator,
            cascade=cascade,
            memory=copies.memory(),
            nearness=nearness,
            thresholds=held_out_thresholds(prediction, held.truth, held.counts, *strangers),
            estimate=estimate(judged, prediction, copies, dataset),
        )
    doubted = suspects(validation, probabilities, copies, dataset)
    return Trained(model, copies.for_each_row(doubted), validation, copies)


def _encode(
    texts: list[str],
    unlabelled: list[str],
    settings: TrainingSettings,
    announce: Callable[[str], None],
) -> tuple[list[str], EncoderSpace | None, Encoded | None]:
    """The unlabelled texts to use, and what an encoder gives as a teacher or a second opinion."""
    unlabelled = list(dict.fromkeys(unlabelled))
    if settings.distil and not (settings.encoder and unlabelled):
        raise InputError("Distilling needs an encoder, and unlabelled texts for it to teach on.")
    if not settings.encoder:
        return unlabelled, None, None
    encoder = load_encoder(EncoderSource(settings.encoder))
    announce("Encoding the texts")
    if settings.distil:
        return *teaching(encoder, texts, unlabelled, settings.seed, settings.jobs), None
    return unlabelled, None, encoded_sample(encoder, texts, settings.seed, settings.jobs)


def _splits(dataset: Dataset, copies: Copies, seed: int) -> list[Split]:
    times, groups = (
        by if by is None else by[copies.firsts] for by in (dataset.times, dataset.groups)
    )
    return validation_splits(
        copies.answers,
        copies.groups,
        times,
        groups,
        seed,
        recurring=copies.recurring,
        unlabelled=len(dataset.unlabelled),
        classes=len(dataset.task.classes),
    )
