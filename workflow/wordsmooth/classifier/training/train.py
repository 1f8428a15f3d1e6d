"""From labelled texts to a model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.model.promises import learn_promises
from wordsmooth.classifier.suspects import Suspect
from wordsmooth.classifier.training import judging
from wordsmooth.classifier.training.cascade import second_opinion
from wordsmooth.classifier.training.cutoffs import label_cutoffs
from wordsmooth.classifier.training.distinct import Distinct, distinct_pairs
from wordsmooth.classifier.training.encoding import Encoded, encoded_sample, teaching
from wordsmooth.classifier.training.ensemble import prepare_ensemble
from wordsmooth.classifier.training.examples import Examples
from wordsmooth.classifier.training.nearness import learn_nearness
from wordsmooth.classifier.training.pruning import without_useless_views
from wordsmooth.classifier.training.repeats import Repeats
from wordsmooth.classifier.training.splits import validation_splits
from wordsmooth.classifier.training.validation import (
    Validation,
    validate_views,
)
from wordsmooth.classifier.views.spaces import EncoderSpace
from wordsmooth.errors import InputError
from wordsmooth.stats.splits import Split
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
    seed, jobs, pairs = settings.seed, settings.jobs, distinct_pairs(examples)
    unlabelled, teacher, encoded = _encode(pairs.texts, examples.unlabelled, settings, announce)

    announce("Learning the words")
    terms = count_terms(pairs.texts + unlabelled)
    if not np.any(terms.word_bag.texts < len(pairs.texts)):
        raise InputError("None of the labelled texts has any words.")
    near_copies = near_copy_ids(terms, len(pairs.texts))
    repeats = Repeats(pairs.rows, pairs.truth, pairs.fingerprints, near_copies)
    splits = _splits(examples, pairs, repeats, seed)

    # Views are fitted side by side on one thread each, so the number of jobs cannot change a sum.
    with threadpool_limits(1):
        weights, importance = repeats.training_weights * pairs.importance, pairs.importance
        ensemble = prepare_ensemble(terms, examples.targets, pairs.marks, weights, teacher, seed)
        del terms
        announce("Validating")
        if settings.balanced and not examples.targets.several:
            importance = _balanced(importance, repeats)
        validate = partial(
            validate_views, ensemble, repeats=repeats, importance=importance, jobs=jobs
        )
        ensemble, validation = without_useless_views(ensemble, validate(splits), validate)
        probabilities = validation.probabilities(seed)
        announce("Fitting the model")
        mix = validation.mix(seed)
        fitted, judged = ensemble.mixed(mix, jobs), np.arange(len(probabilities))
        if encoded:
            second = second_opinion(ensemble, validation, probabilities, splits, encoded, jobs)
            fitted["head"], judged = second.head, second.rows
            probabilities[judged] = second.probabilities

        best = probabilities.argmax(axis=1)
        nearness, closeness = learn_nearness(ensemble, splits, best, validation.held.truth)
        checked = validation.take(judged) if encoded else validation
        held, targets, sizes = checked.held, examples.targets, pairs.rows @ pairs.marks
        if targets.several:
            cutoffs = label_cutoffs(probabilities[judged], held, settings.balanced)
            targets = replace(targets, cutoffs=cutoffs)
        known = np.ones(len(judged), bool)
        prediction = Prediction(
            targets, probabilities[judged], known, closeness[judged], ~known, []
        )
        parent_truth = targets.parent_marks(held.truth) if targets.parents else None
        claimed = prediction.claims.marks(held.truth.shape)
        model = Model(
            targets=targets,
            rows=int(pairs.rows.sum()),
            sizes=sizes.astype(int).tolist(),
            assumed=judging.assumed(prediction, held, sizes / pairs.rows.sum()),
            seen=np.unique(pairs.fingerprints),
            nearness=nearness,
            stock=repeats.stock_answers(pairs.marks),
            correction=mix.correction,
            promises=learn_promises(prediction, held.truth, parent_truth, held.counts, "held out"),
            estimate=judging.estimate(checked, claimed, repeats, examples),
            **fitted,
        )
    suspects = judging.suspects(validation, probabilities, repeats, examples.answers)
    return Trained(model, pairs.for_each_row(suspects), validation, repeats)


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


def _splits(examples: Examples, pairs: Distinct, repeats: Repeats, seed: int) -> list[Split]:
    times, groups = (
        by if by is None else by[pairs.firsts] for by in (examples.times, examples.groups)
    )
    return validation_splits(
        pairs.truth,
        repeats.groups,
        times,
        groups,
        seed,
        recurring=repeats.recurring,
        unlabelled=len(examples.unlabelled),
        classes=len(examples.targets.classes),
    )


def _balanced(importance: np.ndarray, repeats: Repeats) -> np.ndarray:
    """Scale each class to the same total. The SVMs are balanced already, so only the mix is."""
    totals = np.bincount(repeats.truth, importance * repeats.validation_weights)
    return importance * (totals.mean() / totals)[repeats.truth]
