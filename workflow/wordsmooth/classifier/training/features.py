"""The first step of training: the rows, their features and their folds."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from wordsmooth.classifier import defaults
from wordsmooth.classifier.data.copies import Copies
from wordsmooth.classifier.data.dataset import Dataset, Phrases
from wordsmooth.classifier.training.embedding import Embedder, Encoded
from wordsmooth.classifier.training.ensemble import Ensemble, prepare_ensemble
from wordsmooth.classifier.training.folds import validation_splits
from wordsmooth.classifier.training.settings import TrainingSettings
from wordsmooth.classifier.views.named import NameMap, mapped_names
from wordsmooth.runtime.errors import InputError
from wordsmooth.stats.splits import Split
from wordsmooth.text.near_copies import near_copy_ids
from wordsmooth.text.terms import count_terms


@dataclass(frozen=True)
class TrainingRun:
    """What the steps of one training share."""

    settings: TrainingSettings
    embedder: Embedder | None
    announce: Callable[[str], None]

    def names(self, dataset: Dataset, labelled: list[str], phrases: Phrases) -> NameMap:
        """On a map of the labelled texts, the phrases and the unlabelled texts, in that order."""
        self.announce("Matching the texts to the names")
        texts, seed = labelled + phrases.texts + dataset.unlabelled, self.settings.seed
        embeddings = self.embedder.layers(texts)[0] if self.embedder else None
        return mapped_names(
            texts,
            len(labelled),
            phrases.classes,
            dataset.task,
            embeddings,
            seed,
            self.settings.jobs,
        )


@dataclass(frozen=True)
class Learned:
    """The labelled rows of the `ensemble` are those of `copies`, and then any names of classes.

    The names are in the training part of all `splits`. `encoded` is for a second opinion.
    An `advisory` row has a machine's label, beside enough of a person's. It helps to mix the views,
    but is no evidence of how often they are right.
    """

    copies: Copies
    ensemble: Ensemble
    splits: list[Split]
    encoded: Encoded | None
    advisory: np.ndarray


def learn_features(dataset: Dataset, phrases: Phrases | None, run: TrainingRun) -> Learned:
    settings, task, unlabelled = run.settings, dataset.task, dataset.unlabelled
    copies, teacher, encoded = Copies.of(dataset), None, None
    names = run.names(dataset, copies.texts, phrases) if phrases and unlabelled else None
    phrases = phrases or Phrases([], np.zeros(0, int))
    texts = copies.texts + phrases.texts
    truth = sparse.vstack([copies.truth, phrases.marks(task)], "csr")
    if run.embedder:
        run.announce("Encoding the texts")
        teacher = run.embedder.space(texts + unlabelled, len(texts)) if settings.distil else None
        encoded = None if settings.distil else run.embedder.sample(texts)
    run.announce("Learning the words")
    terms = count_terms(texts + unlabelled)
    if not np.any(terms.word_bag.texts < len(copies.texts)):
        raise InputError(
            "None of the labelled texts has any words. A code that few texts have does not "
            "count, since a model keeps no trace of what may be a secret."
        )
    copies = replace(copies, near=near_copy_ids(terms, len(copies.texts)))
    always = np.arange(len(copies.texts), len(texts))
    advisory = dataset.origins.guessed[copies.firsts] & (not dataset.rests_on_guesses)
    splits = [
        (np.append(a, always), b) for a, b in _splits(dataset, copies, advisory, settings.seed)
    ]
    weights = np.append(copies.training_weights * copies.importance, np.ones(len(always)))
    ensemble = prepare_ensemble(terms, task, truth, weights, teacher, names, settings.seed)
    return Learned(copies, ensemble, splits, encoded, advisory)


def _splits(dataset: Dataset, copies: Copies, advisory: np.ndarray, seed: int) -> list[Split]:
    """A sample of the `advisory` rows is dealt among the folds of the others."""
    own, others = np.flatnonzero(~advisory), np.flatnonzero(advisory)
    times, groups = (
        by if by is None else by[copies.firsts[own]] for by in (dataset.times, dataset.groups)
    )
    classes, unlabelled = len(dataset.task.classes), len(dataset.unlabelled) + len(others)
    near = np.unique(copies.groups[own], return_inverse=True)[1]
    splits = validation_splits(
        copies.answers[own], near, times, groups, seed, copies.recurring[own], classes, unlabelled
    )
    dealt = np.random.default_rng(seed).permutation(others)[: defaults.SAMPLE_ROWS]
    return [
        (np.union1d(own[train], np.setdiff1d(others, held)), np.union1d(own[test], held))
        for number, (train, test) in enumerate(splits)
        for held in [dealt[number :: len(splits)]]
    ]
