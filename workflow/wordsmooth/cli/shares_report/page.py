"""The page of `wordsmooth shares`. It draws its own charts, so a label in any script shows."""

import math
from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np

from wordsmooth.cli.shares_report.layout import Change, Layout, Theme
from wordsmooth.reporting.page import page_template
from wordsmooth.sheets.values.groups import BLANK, Group
from wordsmooth.text.phrases import counted, percent_range, short
from wordsmooth.text.secrets import outline

_TOP_THEMES, _TOP_CHANGES, _TRENDS, _MOST_LINES = 10, 6, 12, 6
_TYPICAL, _CANDIDATES, _READABLE = 3, 30, range(15, 200)  # the last is in characters


class Trend(NamedTuple):
    """Each line has points of (x, share, low, high, mark); x runs from 0 to 1 over the waves."""

    theme: Theme
    scale: float
    lines: list[list[tuple[float, float, float, float, str]]]


def render_shares(layout: Layout, title: str) -> str:
    shares = layout.shares
    whole, lines = shares.interval(shares.total), _lines(layout)
    reach = np.fmax(whole.share, whole.high)[[theme.place for theme in layout.top]].max()
    largest: dict[int, Change] = {}
    for change in layout.changes:
        largest.setdefault(change.place, change)
    trending = sorted(layout.top, key=lambda theme: theme.place not in largest)[:_TRENDS]
    figures = {}
    for group in shares.parts:
        found = shares.interval(group)
        figures[group] = np.transpose([found.share, found.low, found.high]).tolist()
    return page_template("cli/shares_report/page.html").render(
        title=title,
        layout=layout,
        shares=shares,
        figures=figures,
        top=layout.top[:_TOP_THEMES],
        scale=_rounded_up(reach),
        changes=list(largest.values())[:_TOP_CHANGES],
        changed=len(largest),
        names={theme.place: theme.name for theme in layout.themes},
        line_names=[", ".join(name) for name in lines],
        waves=_waves(layout),
        trends=[_trend(layout, theme, lines, figures) for theme in trending] if lines else [],
        typical=_typical(layout),
        has_intervals=not np.isnan(whole.below).all(),
        counted=counted,
        short=short,
        interval=partial(percent_range, decimals=1),
    )


def _rounded_up(share: float) -> float:
    step = 0.1 if share > 0.2 else 0.02
    return max(math.ceil(share / step), 1) * step


def _waves(layout: Layout) -> list[str]:
    return [] if layout.waves is None else [v for v in layout.values(layout.waves) if v != BLANK]


def _lines(layout: Layout) -> dict[Group, list[Group]]:
    """The groups along each trend line, by its other values. There is none if it would be many."""
    lines, column = defaultdict(list), layout.waves
    for group in layout.shares.groups:
        if column is not None and group[column] != BLANK:
            lines[group[:column] + group[column + 1 :]].append(group)
    return lines if len(lines) <= _MOST_LINES else {}


def _trend(
    layout: Layout,
    theme: Theme,
    lines: dict[Group, list[Group]],
    figures: dict[Group, list[list[float]]],
) -> Trend:
    waves = _waves(layout)
    along = {wave: place / (len(waves) - 1) for place, wave in enumerate(waves)}

    def point(group: Group) -> tuple[float, float, float, float, str]:
        share, low, high = figures[group][theme.place]
        mark = layout.marks.get((group, theme.place), "") if layout.compares_waves else ""
        return along[group[layout.waves or 0]], share, low, high, mark

    points = [list(map(point, groups)) for groups in lines.values()]
    most = max(share for line in points for _, share, *_ in line)
    return Trend(theme, _rounded_up(min(1.3 * most, 1)), points)


def _typical(layout: Layout) -> dict[int, list[str]]:
    """Texts that surely have a label and little else. None holds an address or a number."""
    texts, prediction = layout.shares.pile.texts, layout.shares.prediction
    found, totals = prediction.labels(None), prediction.probabilities.sum(axis=1)
    readable = np.array([len(text) in _READABLE for text in texts])
    scores = 2 * found.confidence - totals[found.texts] / 2 + readable[found.texts] / 2
    typical = {}
    for place in range(len(prediction.task.classes)):
        own = np.flatnonzero(found.classes == place)
        best = found.texts[own[np.argsort(-scores[own], kind="stable")[:_CANDIDATES]]]
        kept = [texts[row] for row in best if outline(texts[row]) == texts[row]]
        typical[place] = [short(text, _READABLE.stop) for text in kept[:_TYPICAL]]
    return typical
