"""The distinct texts of a pile, or a sample of them, laid out for clustering."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.views.text_map import NOT_ENGLISH, TextMap, looks_english, map_texts
from wordsmooth.runtime.errors import InputError
from wordsmooth.stats.splits import sample_rows
from wordsmooth.text.copies import copy_ids
from wordsmooth.text.preparation import learn_preparation


@dataclass(frozen=True)
class Settings:
    encoder: str | None = None
    seed: int = 0
    jobs: int = 1


@dataclass(frozen=True)
class Sample:
    """Each of the `texts` is without its secrets, and stands for one of the pile's `rows`.

    `places` has, for every row of the pile, the place of its text here, or -1. The `points` of the
    map are those of `texts`, and `smoothed` has them drawn together, in fewer dimensions.
    """

    texts: list[str]
    rows: np.ndarray
    places: np.ndarray
    map: TextMap
    smoothed: np.ndarray
    has_an_encoder: bool
    notices: list[str]


# Each point is drawn to its neighbours so many times, with this weight. More merges small themes.
SMOOTHING_ROUNDS, PULL_OF_THE_NEIGHBOURS = 2, 2.0


def sample_of(
    texts: Sequence[str], wanted: np.ndarray, settings: Settings, model: Model | None
) -> Sample:
    """Of the `wanted` rows. Texts that differ only in a code or a number count once.

    They are laid out as the `model` sees them: by its encoder, if it has one.
    """
    # Sorted, so that the order of the pile's rows changes nothing.
    rows = np.array(sorted(np.flatnonzero(wanted).tolist(), key=texts.__getitem__), int)
    copies = copy_ids(texts[row] for row in rows.tolist())
    firsts = rows[np.unique(copies, return_index=True)[1]]
    drawn = sample_rows(len(firsts), defaults.MOST_TEXTS_TO_MAP, settings.seed)
    masked = learn_preparation([texts[row] for row in firsts[drawn]]).texts
    alike = copy_ids(masked)
    kept = np.unique(alike, return_index=True)[1]
    if len(kept) < 2:
        raise InputError("That takes two different texts or more.")
    distinct, embeddings = [masked[place] for place in kept], None
    source = EncoderSource(settings.encoder) if settings.encoder else None
    if source := model.cascade.scorer.source if model and model.cascade else source:
        embeddings = load_encoder(source).encode(distinct, settings.jobs)
    with threadpool_limits(1):
        found = map_texts(distinct, embeddings, range(0), settings.seed, settings.jobs)
        axes = randomized_svd(found.points, defaults.VECTOR_SIZE, n_iter=2, random_state=0)[2]
        points = found.points @ axes.T
    for _ in range(SMOOTHING_ROUNDS):
        points = unit_rows(points + PULL_OF_THE_NEIGHBOURS * (found.neighbours @ points))
    of_copy, places = np.full(len(firsts), -1), np.full(len(texts), -1)
    of_copy[drawn] = alike
    places[rows] = of_copy[copies]
    notices = [NOT_ENGLISH] * (not source and not looks_english(distinct))
    return Sample(distinct, firsts[drawn[kept]], places, found, points, bool(source), notices)
