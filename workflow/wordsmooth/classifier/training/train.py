"""From labelled texts to a model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.copies import Copies
from wordsmooth.classifier.data.dataset import Dataset, Phrases
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.tasks.task import Suspect
from wordsmooth.classifier.training.encoding import (
    Embedder,
    second_opinion,
)
from wordsmooth.classifier.training.ensemble import prepare_ensemble
from wordsmooth.classifier.training.folds import validation_splits
from wordsmooth.classifier.training.judging import assumed, estimate, suspects
from wordsmooth.classifier.training.naming import mapped_names, modest, phrases_to_use, with_guesses
from wordsmooth.classifier.training.validation import (
    Validation,
    learn_nearness,
    validate_views,
    without_useless_views,
)
from wordsmooth.classifier.trust.estimate import Estimate
from wordsmooth.classifier.trust.thresholds import held_out_thresholds
from wordsmooth.classifier.views.named import Names
from wordsmooth.runtime.errors import InputError
from wordsmooth.stats.splits import Split, sample_rows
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
    """`suspects` are the training rows most likely to be mislabelled.

    If the labels were `guessed` from a codebook, `validation` and `copies` are of those guesses.
    """

    model: Model
    suspects: list[Suspect]
    validation: Validation
    copies: Copies
    without_encoder: Estimate | None
    guessed: bool = False


def train(
    dataset: Dataset, settings: TrainingSettings, announce: Callable[[str], None] = lambda _: None
) -> Trained:
    """Train a model. `announce` is told of each step as it starts."""
    seed, unlabelled = settings.seed, list(dict.fromkeys(dataset.unlabelled))
    if settings.distil and not (settings.encoder and unlabelled):
        raise InputError("Distilling needs an encoder, and unlabelled texts for it to teach on.")
    # Views are fitted side by side on one thread each, so the number of jobs cannot change a sum.
    with threadpool_limits(1):
        phrases = phrases_to_use(dataset, seed)
        if phrases or settings.distil:
            most = defaults.MOST_TEXTS_TO_MAP if phrases else defaults.MOST_ROWS_TO_ENCODE
            unlabelled = [unlabelled[row] for row in sample_rows(len(unlabelled), most, seed)]
        dataset = replace(dataset, unlabelled=unlabelled)
        embedder = Embedder(settings.encoder, seed, settings.jobs) if settings.encoder else None
        run = _Run(settings, embedder, announce)
        if dataset.phrases and np.count_nonzero(dataset.weights) < defaults.FEWEST_ROWS_TO_VALIDATE:
            return _from_guesses(dataset, dataset.phrases, run)
        return _validated(dataset, phrases, run)


@dataclass(frozen=True)
class _Run:
    settings: TrainingSettings
    embedder: Embedder | None
    announce: Callable[[str], None]

    def names(self, dataset: Dataset, labelled: list[str], phrases: Phrases) -> Names:
        self.announce("Matching the texts to the names")
        every, settings = labelled + phrases.texts + dataset.unlabelled, self.settings
        embeddings = self.embedder.layers(every)[0] if self.embedder else None
        return mapped_names(
            dataset, labelled, phrases, dataset.unlabelled, embeddings, settings.seed, settings.jobs
        )


def _from_guesses(dataset: Dataset, phrases: Phrases, run: _Run) -> Trained:
    """With too few rows to validate on, the names label the pile, and a model learns from that."""
    if dataset.task.multilabel and not dataset.unlabelled:
        raise InputError("With several labels to a text, a codebook needs unlabelled texts too.")
    guessed = with_guesses(dataset, phrases, run.names(dataset, dataset.texts, phrases))
    if run.settings.distil:  # the encoder has taught by way of the names
        run = replace(run, settings=replace(run.settings, distil=False), embedder=None)
    trained = _validated(guessed, None, run)
    return replace(trained, model=modest(trained.model, dataset), suspects=[], guessed=True)


def _validated(dataset: Dataset, phrases: Phrases | None, run: _Run) -> Trained:
    settings, announce, unlabelled = run.settings, run.announce, dataset.unlabelled
    seed, jobs, task, copies = settings.seed, settings.jobs, dataset.task, Copies.of(dataset)
    names = run.names(dataset, copies.texts, phrases) if phrases and unlabelled else None
    # The names are further rows, which are never held out.
    phrases = phrases or Phrases([], np.zeros(0, int))
    texts, teacher, encoded = copies.texts + phrases.texts, None, None
    truth = sparse.vstack([copies.truth, phrases.marks(task)], "csr")
    if run.embedder:
        announce("Encoding the texts")
        teacher = run.embedder.space(texts + unlabelled, truth) if settings.distil else None
        encoded = None if settings.distil else run.embedder.sample(texts, truth)
    announce("Learning the words")
    terms = count_terms(texts + unlabelled)
    labelled = terms.word_bag.ids[terms.word_bag.texts < len(copies.texts)]
    if placeholders(terms.words)[labelled].all():
        raise InputError(
            "None of the labelled texts has any words. A code that only one text has does not "
            "count, since a model keeps no trace of what may be a secret."
        )
    copies = replace(copies, near=near_copy_ids(terms, len(copies.texts)))
    always = np.arange(len(copies.texts), len(texts))
    splits = [(np.append(train, always), test) for train, test in _splits(dataset, copies, seed)]
    weights = np.append(copies.training_weights * copies.importance, np.ones(len(always)))
    importance = copies.importance
    ensemble = prepare_ensemble(terms, task, truth, weights, teacher, names, seed)
    del terms

    announce("Validating")
    if settings.balanced:  # the SVMs are balanced already, so only the mix is
        importance = importance * task.balance(
            copies.answers, importance * copies.validation_weights
        )
    validate = partial(validate_views, ensemble, copies=copies, importance=importance, jobs=jobs)
    ensemble, validation = without_useless_views(ensemble, validate(splits), validate)
    probabilities = validation.probabilities()
    by_words = probabilities.copy() if encoded and not names else None

    announce("Fitting the model")
    scorers, cascade = ensemble.mixed(validation.mix, jobs), None
    judged, rows = validation, np.arange(len(probabilities))
    if encoded:
        second = second_opinion(ensemble, validation, probabilities, splits, encoded, jobs)
        cascade, judged, rows = second.cascade, validation.take(second.rows), second.rows
        probabilities[rows] = second.probabilities

    task = task.tuned(probabilities[rows], judged.held, settings.balanced)
    if (picked := dataset.picked[copies.firsts[judged.rows]]).any():
        enough = np.sum(~picked) >= defaults.FEWEST_ROWS_TO_VALIDATE
        vouching = np.flatnonzero(~picked & enough)
        judged, rows = judged.take(vouching), rows[vouching]
    held, sizes, known = judged.held, copies.rows @ copies.truth, np.ones(len(rows), bool)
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
    plain = None
    if by_words is not None:
        alone = replace(prediction, task=task.tuned(by_words[rows], held, settings.balanced))
        plain = estimate(judged, replace(alone, probabilities=by_words[rows]), copies, dataset)
    return Trained(model, copies.for_each_row(doubted), validation, copies, plain)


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
