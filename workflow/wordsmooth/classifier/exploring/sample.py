"""The distinct texts of a pile, or a sample of them, laid out for clustering."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from wordsmooth.arrays.keys import KeyIndex
from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier import defaults
from wordsmooth.classifier.exploring.repeats import Repeat, distinct_texts
from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.views.text_map import NOT_ENGLISH, TextMap, looks_english, map_texts
from wordsmooth.stats.splits import sample_rows


@dataclass(frozen=True)
class Settings:
    encoder: str | None = None
    seed: int = 0
    jobs: int = 1


@dataclass(frozen=True)
class Sample:
    """Each of the `texts` is prepared, and stands for one of the pile's `rows`.

    `places` has, for every row of the pile, the place of its text here, or -1. The `points` of the
    map are those of `texts`, and `smoothed` has them drawn together, in fewer dimensions. The rows
    of the `repeats` are not on the map, nor are the `others`, which a large pile has.
    """

    texts: list[str]
    rows: np.ndarray
    places: np.ndarray
    map: TextMap
    smoothed: np.ndarray
    repeats: list[Repeat]
    others: dict[int, str]
    has_an_encoder: bool
    findings: list[str]
    notices: list[str]


# Each point is drawn to its neighbours so many times, with this weight. More merges small themes.
SMOOTHING_ROUNDS, PULL_OF_THE_NEIGHBOURS = 2, 2.0


def sample_of(
    texts: Sequence[str],
    wanted: np.ndarray,
    settings: Settings,
    model: Model | None,
    most_repeats: int | None = None,
) -> Sample:
    """Of the `wanted` rows. Texts with one prepared form count once, and a non-answer not at all.

    They are laid out as the `model` sees them: by its encoder, if it has one.
    """
    pile = distinct_texts(texts, wanted, most_repeats)
    drawn = sample_rows(len(pile.texts), defaults.MOST_TEXTS_TO_MAP, settings.seed)
    places = KeyIndex(drawn).find(pile.places)
    unmapped = np.flatnonzero((pile.places >= 0) & (places < 0)).tolist()
    others = {row: pile.texts[pile.places[row]] for row in unmapped}
    distinct, embeddings = [pile.texts[place] for place in drawn.tolist()], None
    source = EncoderSource(settings.encoder) if settings.encoder else None
    if source := model.cascade.scorer.source if model and model.cascade else source:
        embeddings = load_encoder(source).encode(distinct, settings.jobs)
    with threadpool_limits(1):
        found = map_texts(distinct, embeddings, range(0), settings.seed, settings.jobs)
        axes = randomized_svd(found.points, defaults.VECTOR_SIZE, n_iter=2, random_state=0)[2]
        points = found.points @ axes.T
    for _ in range(SMOOTHING_ROUNDS):
        points = unit_rows(points + PULL_OF_THE_NEIGHBOURS * (found.neighbours @ points))
    notices = [NOT_ENGLISH] * (not source and not looks_english(distinct))
    rows, repeats, findings = pile.first[drawn], pile.repeats, pile.findings
    return Sample(
        distinct, rows, places, found, points, repeats, others, bool(source), findings, notices
    )
