"""Draw the rows of a pile that a person is to check."""

import heapq
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from wordsmooth.classifier import defaults
from wordsmooth.classifier.model.model import Model
from wordsmooth.classifier.model.prediction import Cutoff
from wordsmooth.text.fingerprints import fingerprints

Row = TypeVar("Row")


class Drawn(NamedTuple, Generic[Row]):
    """A row, its `chance` of being drawn, and the number of `copies` of its text in the pile."""

    text: str
    row: Row
    chance: float
    copies: int


def draw_rows(
    batches: Iterable[tuple[Sequence[str], Sequence[Row], np.ndarray]],
    count: int,
    earlier: Iterable[str],
) -> tuple[list[Drawn[Row]], int]:
    """Up to `count` distinct texts in random order, and the number of rows in the pile.

    A batch has texts, their rows, and the rate at which each is drawn. Every row waits for a random
    time at its rate, and the first texts to arrive are drawn, so any top part of the result is a
    random sample too. The `earlier` texts are left out.
    """
    used = np.unique(fingerprints(earlier))
    rng, seen = np.random.default_rng([len(used), *used[:1].tolist()]), [used[:0]]
    first: dict[int, tuple[float, str, Row, float]] = {}
    bar = np.inf
    for texts, rows, rates in batches:
        prints, waits = fingerprints(texts), rng.exponential(size=len(texts)) / rates
        seen.append(prints)
        for n in np.flatnonzero((waits <= bar) & ~np.isin(prints, used)).tolist():
            if waits[n] < first.get(key := int(prints[n]), [np.inf])[0]:
                first[key] = waits[n], texts[n], rows[n], rates[n]
        first = dict(heapq.nsmallest(count + 1, first.items(), key=lambda item: item[1][0]))
        if len(first) > count:
            bar = max(wait for wait, *_ in first.values())

    prints, keys = np.sort(np.concatenate(seen)), np.array(list(first)[:count], np.uint64)
    copies = prints.searchsorted(keys, "right") - prints.searchsorted(keys)
    drawn = [
        Drawn(text, row, float(-np.expm1(-rate * bar)), number)
        for (_, text, row, rate), number in zip(first.values(), copies.tolist(), strict=False)
    ]
    return drawn, len(prints)


def rates_for_a_precision(model: Model, texts: Sequence[str], precision: float) -> np.ndarray:
    """Rows that no cutoff for this precision would pass say little of it, and come less often."""
    milder = model.cutoff(max(precision - defaults.REVIEW_MARGIN, precision / 2)).acceptance
    prediction, rates = model.predict(texts), np.full(len(texts), defaults.REVIEW_OF_THE_REST)
    found = prediction.labels(Cutoff(acceptance=min(milder, defaults.REVIEW_ALWAYS)))
    rates[found.texts] = 1
    return rates
