"""When training uses the names of the classes, and the pseudo-labels that those give a pile."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import row_columns
from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.codebook import Codebook, Entry
from wordsmooth.classifier.data.dataset import Dataset, Phrases
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.thresholds import least_familiar
from wordsmooth.classifier.training.features import TrainingRun
from wordsmooth.classifier.training.validation import Validation
from wordsmooth.classifier.views.named import mapped_names
from wordsmooth.runtime.errors import InputError
from wordsmooth.sheets.labels.origin import GUESSED

# Past this many rows a class, the labels' own words add nothing.
ROWS_PER_NAME = 30
# The labels' words are used if texts lie nearer to their own by this many standard deviations.
NEAR_THE_NAME = 0.5


def phrases_to_use(dataset: Dataset, seed: int) -> Phrases | None:
    """A codebook's; or the labels' own words, if rows are few and lie near their own labels'."""
    task, used = dataset.task, np.flatnonzero(dataset.weights)
    if dataset.phrases or len(used) > ROWS_PER_NAME * len(task.classes):
        return dataset.phrases
    parents = task.parents or [None] * len(task.classes)
    texts = Codebook([Entry(n, "", p) for n, p in zip(task.classes, parents, strict=True)]).phrases
    worded = np.flatnonzero(list(map(bool, texts)))
    if 2 * len(worded) <= len(texts):
        return None
    phrases = Phrases([texts[code] for code in worded], worded)
    rows = np.random.default_rng(seed).permutation(used)[: defaults.SAMPLE_ROWS]
    sample = [dataset.texts[row] for row in rows]
    names = mapped_names(sample + phrases.texts, len(rows), worded, task, None, seed, 1)
    near = names.nearest[: len(rows)]
    near = (near - near.mean(axis=1, keepdims=True)) / max(near.std(), 1e-6)
    own = near[dataset.answer_marks[dataset.answers[rows]].nonzero()]
    clear = own.mean() > max(NEAR_THE_NAME, defaults.ONE_SIDED_95 / np.sqrt(len(own)))
    return phrases if clear else None


# A further pseudo-label needs this much of the best one's chance.
FURTHER_LABEL = 0.38


def pseudo_labelled(dataset: Dataset, phrases: Phrases, run: TrainingRun) -> Dataset:
    """Its labelled rows, the phrases, and the unlabelled texts as the names label them."""
    if dataset.task.multilabel and not dataset.unlabelled:
        raise InputError("With several labels to a text, a codebook needs unlabelled texts too.")
    names = run.names(dataset, dataset.texts, phrases)
    task, truth = dataset.task, dataset.answer_marks[dataset.answers]
    chances = names.chances(np.arange(len(dataset.texts)), truth)[names.rows.stop :]
    placed = np.asarray(names.texts.points[names.rows.stop :].any(axis=1))
    best = chances.max(axis=1, keepdims=True).clip(1e-6)
    texts, classes = task.candidates(chances / best / (2 * FURTHER_LABEL), placed)
    found = sparse.csr_array((placed[texts] * 1.0, (texts, classes)), chances.shape)[placed]
    marks = sparse.vstack([truth, phrases.marks(task), found], "csr")
    guesses = len(phrases.texts) + found.shape[0]
    wider = Dataset.of(
        dataset.texts
        + phrases.texts
        + [t for t, ok in zip(dataset.unlabelled, placed, strict=True) if ok],
        [task.of_one_text(list(row_columns(marks, row))) for row in range(marks.shape[0])],
        weights=np.append(dataset.weights, np.ones(guesses)),
        origins=[*dataset.origins.each, *[GUESSED] * guesses],
    )
    return replace(wider, task=task)


def capped(model: Model, validation: Validation) -> Model:
    """The model with its confidence capped.

    It agrees with its pseudo-labels far more often than with the truth.
    """
    cascade = model.cascade and replace(model.cascade, calibrator=model.cascade.calibrator.capped())
    calibrator = model.calibrator.capped()
    confidence = calibrator.probabilities(validation.mixed_scores()).max(axis=1)
    return replace(
        model,
        calibrator=calibrator,
        cascade=cascade,
        familiar_from=least_familiar(confidence, validation.held.counts),
    )
