"""Group a pile into themes, and describe each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from wordsmooth.classifier.data.dataset import Dataset
from wordsmooth.classifier.exploring.clusters import closeness_to_centre, clustered
from wordsmooth.classifier.exploring.naming import distinct_labels, language_of, telling_phrases
from wordsmooth.classifier.exploring.sample import Sample, Settings, sample_of
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Prediction
from wordsmooth.classifier.tasks.multilabel import Multilabel
from wordsmooth.classifier.training.train import TrainingSettings, train
from wordsmooth.classifier.views.text_map import MULTILINGUAL
from wordsmooth.runtime.errors import InputError
from wordsmooth.text.answers import is_filler
from wordsmooth.text.function_words import ENGLISH
from wordsmooth.text.phrases import counted, short, some

EXAMPLES = ("example_1", "example_2", "example_3")
_LONGEST_EXAMPLE = 300
_NONE = -1


@dataclass(frozen=True)
class Themes:
    """`codebook` has a row for each theme, the largest first. `fit` takes it as it is.

    Its columns are `label`, `description` (its telling phrases), `share` (of the pile's answers),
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
    wanted = answered = np.array([not is_filler(text) for text in texts], bool)
    findings = []
    if model:
        unfamiliar = [batch.unfamiliar for batch in _in_batches(model, texts, settings.jobs)]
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
    members = [[sample.texts[row] for row in np.flatnonzero(clusters == n)] for n in order]
    languages = list(map(language_of, members))
    words = telling_phrases(members, languages)
    labels = distinct_labels(words)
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
    foreign = [place for place, language in enumerate(languages) if language != ENGLISH]
    notices = sample.notices
    if foreign and not (notices or sample.has_an_encoder):
        notices = [
            f"{sizes[order[foreign]].sum():,} of the texts do not look like English, so "
            f"{some([labels[place] for place in foreign])} may be a language and not a theme. Use "
            f"the encoder {MULTILINGUAL}."
        ]
    return Themes(codebook, names[themes], findings, notices)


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
            np.where(batch.known & (batch.confidence >= least), batch.best_labels(), _NONE)
            for batch in found
        ]
    )
