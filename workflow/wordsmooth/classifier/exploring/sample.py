"""The distinct texts of a pile, or a sample of them, laid out for clustering."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from wordsmooth.arrays.matrices import unit_rows
from wordsmooth.classifier import defaults
from wordsmooth.classifier.exploring.repeats import much_repeated
from wordsmooth.classifier.model.encoder import EncoderSource, load_encoder
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.views.text_map import NOT_ENGLISH, TextMap, looks_english, map_texts
from wordsmooth.runtime.errors import InputError
from wordsmooth.stats.splits import sample_rows
from wordsmooth.text.answers import non_answer
from wordsmooth.text.copies import copy_ids
from wordsmooth.text.phrases import counted
from wordsmooth.text.preparation import learn_preparation

_TOO_FEW = "That takes two different texts or more."


@dataclass(frozen=True)
class Settings:
    encoder: str | None = None
    seed: int = 0
    jobs: int = 1


class Repeat(NamedTuple):
    """A much-repeated `text` or template, and its `rows`. The first has its commonest form."""

    text: str
    rows: np.ndarray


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
    # Sorted, so that the order of the pile's rows changes nothing.
    rows = np.array(sorted(np.flatnonzero(wanted).tolist(), key=texts.__getitem__), int)
    prepared, _, findings = learn_preparation([texts[row] for row in rows.tolist()])
    copies = copy_ids(non_answer(text) or text for text in prepared)
    _, firsts, counts = np.unique(copies, return_index=True, return_counts=True)
    forms = [prepared[first] for first in firsts.tolist()]
    if len(forms) < 2:
        raise InputError(_TOO_FEW)
    answered = np.array([non_answer(form) is None for form in forms])
    groups = [g for g in much_repeated(forms, counts) if forms[g[0]].strip()][:most_repeats]
    free = ~np.isin(np.arange(len(forms)), np.concatenate([firsts[:0], *groups]))
    if np.sum(free & answered) < 2:  # then they are all that there is to map
        groups, free = [], np.ones_like(free)
    if lost := counts[free & ~answered].sum():
        findings.append(f"Set aside {counted(lost, 'row')} with no answer, such as “No comment”.")
    repeats = [
        Repeat(
            " ".join(forms[group[0]].split()),
            rows[own[np.argsort(copies[own] != group[0], kind="stable")]],
        )
        for group in groups
        for own in [np.flatnonzero(np.isin(copies, group))]
    ]

    if len(usable := np.flatnonzero(free & answered)) < 2:
        raise InputError(_TOO_FEW)
    drawn = usable[sample_rows(len(usable), defaults.MOST_TEXTS_TO_MAP, settings.seed)]
    of_copy, places = np.full(len(forms), -1), np.full(len(texts), -1)
    of_copy[drawn] = np.arange(len(drawn))
    places[rows] = of_copy[copies]
    unmapped = np.flatnonzero((free & answered & (of_copy < 0))[copies]).tolist()
    others = {int(rows[place]): prepared[place] for place in unmapped}
    distinct, embeddings = [forms[place] for place in drawn.tolist()], None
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
    shown = rows[firsts[drawn]]
    return Sample(
        distinct, shown, places, found, points, repeats, others, bool(source), findings, notices
    )
