"""Group a pile into themes, and describe each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from wordsmooth.arrays.matrices import one_hot, presence
from wordsmooth.classifier.data.dataset import Dataset
from wordsmooth.classifier.exploring.clusters import closeness_to_centre, clustered
from wordsmooth.classifier.exploring.sample import Sample, Settings, sample_of
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.classifier.training.train import TrainingSettings, train
from wordsmooth.runtime.errors import InputError
from wordsmooth.text.copies import is_no_answer
from wordsmooth.text.phrases import counted, short
from wordsmooth.text.secrets import placeholders
from wordsmooth.text.terms import count_terms

EXAMPLES = ("example_1", "example_2", "example_3")
_WORDS_IN_A_LABEL, _TELLING_WORDS, _LONGEST_EXAMPLE = 3, 8, 300
_NONE = -1


@dataclass(frozen=True)
class Themes:
    """`codebook` has a row for each theme, the largest first. `fit` takes it as it is.

    Its columns are `label`, `description` (the telling words), `share` (of the pile's answers),
    `texts`, and three typical ones. `assigned` has each text's label, or None if it fits no theme.
    """

    codebook: pd.DataFrame
    assigned: np.ndarray
    findings: list[str]
    notices: list[str]


# A text of a large pile that is not on the map needs this confidence to get a theme.
CONFIDENCE_TO_FIT = 0.35
# A text fits no theme under this part of the median text's closeness to its centre. Most such
# texts are misplaced.
CLOSENESS_TO_FIT = 0.3


def find_themes(
    texts: Sequence[str], count: int | None, model: Model | None, settings: Settings
) -> Themes:
    """Given a `count`, no text with a word is set aside. Given a `model`, only those new to it."""
    most = Multilabel.most_classes  # so that the codebook serves any kind of model
    if count is not None and not 2 <= count <= most:
        raise InputError(f"There can be 2 to {most:,} themes, not {count:,}.")
    wanted = answered = np.array([not is_no_answer(text) for text in texts], bool)
    findings = []
    if model:
        unfamiliar = [some.unfamiliar for some in _in_batches(model, texts, settings.jobs)]
        wanted = answered & np.concatenate(unfamiliar)
        findings.append(f"The model finds {wanted.sum():,} of {answered.sum():,} texts unfamiliar.")
        if wanted.sum() < 2:
            raise InputError(f"{findings[0]} That is too few to group.")
    sample = sample_of(texts, wanted, settings, model)
    clusters = clustered(sample, count, settings)
    closeness = closeness_to_centre(sample.map.points, clusters)
    close_enough = bool(count) or closeness > CLOSENESS_TO_FIT * np.median(closeness)
    fitting = sample.map.points.any(axis=1) & close_enough
    clusters = np.where(fitting, clusters, _NONE)
    if not fitting.any():
        raise InputError("None of the texts has any words.")

    themes = np.where(sample.places < 0, _NONE, clusters[sample.places])
    if len(rest := np.flatnonzero(wanted & (sample.places < 0))):
        least = 0 if count else CONFIDENCE_TO_FIT
        themes[rest] = _by_a_model(
            sample, clusters, [texts[n] for n in rest.tolist()], least, settings
        )
    sizes = np.bincount(themes[themes != _NONE])
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    words = _telling_words(sample.texts, clusters, order)
    labels = _labels(words)
    codebook = pd.DataFrame(
        {
            "label": labels,
            "description": [", ".join(own) for own in words],
            "share": sizes[order] / answered.sum(),
            "texts": sizes[order],
        }
    )
    by_closeness = np.argsort(-closeness, kind="stable")
    typical = [sample.rows[by_closeness[clusters[by_closeness] == theme]] for theme in order]
    for place, name in enumerate(EXAMPLES):
        codebook[name] = [
            short(texts[rows[place]], _LONGEST_EXAMPLE) if place < len(rows) else ""
            for rows in typical
        ]
    names = np.full(len(sizes) + 1, None)
    names[order] = labels
    suggested = " That number fits best; others may suit you better." * (not count)
    findings.append(f"Found {counted(len(order), 'theme')}.{suggested}")
    if aside := int(np.sum(wanted & (themes == _NONE))):
        findings.append(f"Set aside {counted(aside, 'text')} that fit none.")
    return Themes(codebook, names[themes], findings, sample.notices)


def _in_batches(model: Model, texts: Sequence[str], jobs: int) -> Iterator[Prediction]:
    for start in range(0, len(texts) or 1, model.texts_at_once):
        yield model.predict(texts[start : start + model.texts_at_once], jobs=jobs)


def _by_a_model(
    sample: Sample, clusters: np.ndarray, texts: list[str], least: float, settings: Settings
) -> np.ndarray:
    """The themes of the texts that the sample lacks, by a classifier that learns the sample's."""
    rows = np.flatnonzero(clusters != _NONE)
    if len(np.unique(clusters[rows])) < 2:
        return np.full(len(texts), clusters[rows[0]])
    dataset = Dataset.of([sample.texts[row] for row in rows], clusters[rows])
    model = train(dataset, TrainingSettings(None, settings.seed, settings.jobs)).model
    found = _in_batches(model, texts, settings.jobs)
    return np.concatenate(
        [
            np.where(some.known & (some.confidence >= least), some.best_labels(), _NONE)
            for some in found
        ]
    )


def _telling_words(texts: list[str], clusters: np.ndarray, themes: np.ndarray) -> list[list[str]]:
    """For each of the `themes`: words that many of its texts have, and few of the others."""
    terms = count_terms(texts)
    has, words = presence(terms.by_word(terms.word_bag.counts)), terms.words.to_pylist()
    usable = ~terms.marks & ~placeholders(terms.words) & [not word.isdigit() for word in words]
    plain = np.array([w in ENGLISH_STOP_WORDS or (len(w) < 2 and w.isascii()) for w in words], bool)
    members = one_hot(clusters + 1, clusters.max() + 2).T.tocsr()[themes + 1]
    counts, overall = (members @ has).tocsr(), has.sum(axis=0) / len(texts)

    def telling(place: int, size: float) -> list[str]:
        own = counts[[place]]
        rates, columns = own.data / size, own.indices
        scores = rates * np.log1p(rates / overall[columns]) * np.where(plain[columns], 0.01, 1)
        best = columns[np.argsort(-scores, kind="stable")]
        return [words[column] for column in best[usable[best]][:_TELLING_WORDS]]

    return list(map(telling, range(len(themes)), members.sum(axis=1)))


def _labels(words: list[list[str]]) -> list[str]:
    """A distinct label for each theme, with no character that could separate labels."""
    labels: dict[str, None] = {}
    for number, own in enumerate(words, 1):
        label = " ".join(own[:_WORDS_IN_A_LABEL]) or "theme"
        labels[f"{label} {number}" if label in labels else label] = None
    return list(labels)
