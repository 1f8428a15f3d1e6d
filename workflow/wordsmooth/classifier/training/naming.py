"""When training uses the names of the classes, and how it goes on with hardly any labels."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from wordsmooth.arrays.matrices import row_columns
from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.codebook import Codebook, Entry
from wordsmooth.classifier.data.dataset import Dataset, Phrases
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.views.named import Names
from wordsmooth.classifier.views.text_map import map_texts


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
    rows = np.random.default_rng(seed).permutation(used)[: defaults.ROWS_TO_TRY_THE_NAMES]
    sample = [dataset.texts[row] for row in rows]
    near = mapped_names(dataset, sample, phrases, [], None, seed, 1).nearest[: len(rows)]
    near = (near - near.mean(axis=1, keepdims=True)) / max(near.std(), 1e-6)
    own = near[dataset.answer_marks[dataset.answers[rows]].nonzero()]
    clear = own.mean() > max(defaults.NEAR_THE_NAME, defaults.ONE_SIDED_95 / np.sqrt(len(own)))
    return phrases if clear else None


def mapped_names(
    dataset: Dataset,
    labelled: list[str],
    phrases: Phrases,
    unlabelled: list[str],
    embeddings: np.ndarray | None,
    seed: int,
    jobs: int,
) -> Names:
    """On a map of the labelled texts, the phrases and the unlabelled texts, in that order."""
    rows = range(len(labelled), len(labelled) + len(phrases.texts))
    texts = map_texts(labelled + phrases.texts + unlabelled, embeddings, rows, seed, jobs)
    return Names(texts, rows, phrases.classes, dataset.task)


def with_guesses(dataset: Dataset, phrases: Phrases, names: Names) -> Dataset:
    """Its labelled rows, the phrases and the unlabelled texts. None vouches for a figure."""
    task, truth = dataset.task, dataset.answer_marks[dataset.answers]
    chances = names.chances(np.arange(len(dataset.texts)), truth)[names.rows.stop :]
    placed = np.asarray(names.texts.points[names.rows.stop :].any(axis=1))
    best = chances.max(axis=1, keepdims=True).clip(1e-6)
    texts, classes = task.candidates(chances / best / (2 * defaults.FURTHER_LABEL), placed)
    guesses = sparse.csr_array((placed[texts] * 1.0, (texts, classes)), chances.shape)[placed]
    marks = sparse.vstack([truth, phrases.marks(task), guesses], "csr")
    counts = [len(dataset.texts), len(phrases.texts), guesses.shape[0]]
    weights = np.repeat([defaults.WEIGHT_OF_A_LABELLED_ROW, 1, 1], counts).astype(float)
    weights[: counts[0]] *= dataset.weights
    guessed = Dataset.of(
        dataset.texts
        + phrases.texts
        + [t for t, ok in zip(dataset.unlabelled, placed, strict=True) if ok],
        [task.of_one_text(list(row_columns(marks, row))) for row in range(marks.shape[0])],
        weights=weights,
        picked=True,
    )
    return replace(guessed, task=task)


def modest(model: Model, dataset: Dataset) -> Model:
    """It agrees with its own guesses far more often than with the truth, and has seen no pile."""
    cascade = model.cascade and replace(model.cascade, calibrator=model.cascade.calibrator.modest())
    return replace(
        model,
        calibrator=model.calibrator.modest(),
        cascade=cascade,
        memory=model.memory.of_only(dataset.texts),
    )
