"""When training uses the labels' own words, and how sure a model of pseudo-labels may be."""

from dataclasses import replace

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.codebook import Codebook, Phrases
from wordsmooth.classifier.data.dataset import Dataset
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.thresholds import least_familiar
from wordsmooth.classifier.training.validation import Validation
from wordsmooth.classifier.views.named import mapped_names
from wordsmooth.sheets.labels.codebook import Entry

# The labels' words are used if texts lie nearer to their own by this many standard deviations.
NEAR_THE_NAME = 0.5


def phrases_to_use(dataset: Dataset, seed: int) -> Phrases | None:
    """A codebook's; or the labels' own words, if rows are few and lie near their own labels'."""
    task, used = dataset.task, np.flatnonzero(dataset.weights)
    if dataset.phrases or len(used) > defaults.ROWS_PER_NAME * len(task.classes):
        return dataset.phrases
    parents = task.parents or [None] * len(task.classes)
    texts = Codebook([Entry(n, "", p) for n, p in zip(task.classes, parents, strict=True)]).phrases
    worded = np.flatnonzero(list(map(bool, texts)))
    if 2 * len(worded) <= len(texts):
        return None
    phrases = Phrases([texts[code] for code in worded], worded)
    rows = np.random.default_rng(seed).permutation(used)[: defaults.SAMPLE_ROWS]
    sample = [dataset.texts[row] for row in rows]
    names = mapped_names(sample, phrases, task, None, seed, 1)
    near = names.nearest[names.of(sample)]
    near = (near - near.mean(axis=1, keepdims=True)) / max(near.std(), 1e-6)
    own = near[dataset.answer_marks[dataset.answers[rows]].nonzero()]
    clear = own.mean() > max(NEAR_THE_NAME, defaults.ONE_SIDED_95 / np.sqrt(len(own)))
    return phrases if clear else None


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
