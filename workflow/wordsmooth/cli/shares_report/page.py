"""The page of `wordsmooth shares`. It draws its own charts, so a label in any script shows."""

import math
from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np

from wordsmooth.classifier.checking.shares.pile import READABLE
from wordsmooth.cli.shares_report.presentation import Change, Presentation, Theme
from wordsmooth.reporting.page import page_template
from wordsmooth.sheets.values.groups import BLANK, Group
from wordsmooth.text.codes import codes_in
from wordsmooth.text.phrases import counted, percent_range, short

_TOP_THEMES, _TOP_CHANGES, _TRENDS, _MOST_LINES = 10, 6, 12, 6
_TYPICAL = 3


class Trend(NamedTuple):
    """Each line has points of (x, share, low, high, mark); x runs from 0 to 1 over the waves."""

    theme: Theme
    scale: float
    lines: list[list[tuple[float, float, float, float, str]]]


def render_shares(report: Presentation, title: str) -> str:
    shares = report.shares
    whole, lines = shares.interval(shares.total), _lines(report)
    reach = np.fmax(whole.share, whole.high)[[theme.place for theme in report.top]].max()
    largest: dict[int, Change] = {}
    for change in report.changes:
        largest.setdefault(change.place, change)
    trending = sorted(report.top, key=lambda theme: theme.place not in largest)[:_TRENDS]
    figures = {}
    for group in shares.parts:
        found = shares.interval(group)
        figures[group] = np.transpose([found.share, found.low, found.high]).tolist()
    return page_template("cli/shares_report/page.html").render(
        title=title,
        report=report,
        shares=shares,
        figures=figures,
        top=report.top[:_TOP_THEMES],
        scale=_rounded_up(reach),
        changes=list(largest.values())[:_TOP_CHANGES],
        changed=len(largest),
        names={theme.place: theme.name for theme in report.themes},
        line_names=[", ".join(name) for name in lines],
        waves=_waves(report),
        trends=[_trend(report, theme, lines, figures) for theme in trending] if lines else [],
        typical=_typical(report),
        counted=counted,
        short=short,
        interval=partial(percent_range, decimals=1),
    )


def _rounded_up(share: float) -> float:
    step = 0.1 if share > 0.2 else 0.02
    return max(math.ceil(share / step), 1) * step


def _waves(report: Presentation) -> list[str]:
    return [] if report.waves is None else [v for v in report.values(report.waves) if v != BLANK]


def _lines(report: Presentation) -> dict[Group, list[Group]]:
    """The groups along each trend line, by its other values. There is none if it would be many."""
    lines, column = defaultdict(list), report.waves
    for group in report.shares.groups:
        if column is not None and group[column] != BLANK:
            lines[group[:column] + group[column + 1 :]].append(group)
    return lines if len(lines) <= _MOST_LINES else {}


def _trend(
    report: Presentation,
    theme: Theme,
    lines: dict[Group, list[Group]],
    figures: dict[Group, list[list[float]]],
) -> Trend:
    waves = _waves(report)
    along = {wave: place / (len(waves) - 1) for place, wave in enumerate(waves)}

    def point(group: Group) -> tuple[float, float, float, float, str]:
        share, low, high = figures[group][theme.place]
        mark = report.marks.get((group, theme.place), "") if report.compares_waves else ""
        return along[group[report.waves or 0]], share, low, high, mark

    points = [list(map(point, groups)) for groups in lines.values()]
    most = max(share for line in points for _, share, *_ in line)
    return Trend(theme, _rounded_up(min(1.3 * most, 1)), points)


def _typical(report: Presentation) -> dict[int, list[str]]:
    """Each label's clearest texts. None holds an address or a number."""
    return {
        place: [short(text, READABLE.stop) for text in texts if not codes_in([text])][:_TYPICAL]
        for place, texts in report.shares.pile.clearest.items()
    }
