"""The specification curve, with the choices under it and the invalid protocols beside it."""

from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from wordsmooth.reporting.figures import frame
from wordsmooth.reporting.lines import BLACK, BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY
from wordsmooth.studies.smoothing.specifications.draws import INVALID
from wordsmooth.studies.smoothing.specifications.tables import CHOICES, QUARTER, by_value
from wordsmooth.studies.smoothing.variants import PAPERS_GAIN

_INVALID_MARKS = [(GREY, "x"), (ORANGE, "^"), (GREEN, "s"), (PINK, "D")]
_LEVELS = [
    (PAPERS_GAIN, RED, "-", f"the paper's gain, {PAPERS_GAIN:+.3f}"),
    (QUARTER, RED, ":", "a quarter of it"),
    (0, BLACK, "--", "no smoothing"),
]


def specification_plot(table: pd.DataFrame, corpus: str) -> Figure:
    valid, invalid = table[table.valid], table[~table.valid]
    figure = Figure(figsize=(9, 11), layout="constrained")
    grid = figure.add_gridspec(2, 2, width_ratios=[3, 1.25], height_ratios=[1, 2])
    curve, beside, key = (figure.add_subplot(grid[at]) for at in [(0, 0), (0, 1), (1, 1)])

    ranks = np.arange(1, len(valid) + 1)
    curve.vlines(ranks, valid.gain - valid.margin, valid.gain + valid.margin, color=SKY, lw=0.6)
    curve.plot(
        ranks, valid.gain, ".", color=BLUE, ms=4, label="a combination, with\nits 95% interval"
    )
    curve.set_title("Valid protocols", fontsize="medium")
    for place, (protocol, (colour, marker)) in enumerate(zip(INVALID, _INVALID_MARKS, strict=True)):
        gains = invalid.gain[invalid.protocol == protocol]
        spread = np.linspace(-0.4, 0.4, len(gains) + 2)[1:-1]
        label = fill(INVALID[protocol], 24)
        beside.plot(place + spread, gains, marker, color=colour, ms=4, label=label)
    beside.set(xticks=[], xlim=(-0.6, len(INVALID) - 0.4))
    beside.set_title("Invalid protocols (own scale)", fontsize="medium")
    for axes in (curve, beside):
        for level, colour, style, label in _LEVELS:
            axes.axhline(
                level, color=colour, ls=style, lw=1, label=label if axes is curve else None
            )
    frame(curve, "", "Gain in macro-F over the matching baseline")
    frame(beside, "", "")
    _choices(figure.add_subplot(grid[1, 0], sharex=curve), valid)

    key.axis("off")
    for axes, corner in [(beside, (0, 0.8)), (curve, (0, 0.66))]:
        legend = key.legend(
            *axes.get_legend_handles_labels(), loc=corner, frameon=False, fontsize=7
        )
        key.add_artist(legend).set_in_layout(False)
    key.legend_ = None  # or the last would be drawn twice
    figure.suptitle(
        f"{corpus}: {np.sum(valid.gain >= QUARTER)} of {len(valid)} readings of the paper reach a "
        f"quarter of its gain; the median is {valid.gain.median():+.3f}"
    )
    return figure


def _choices(axes: Axes, valid: pd.DataFrame) -> None:
    """A row per value of each choice, marked under the combinations that have it."""
    values = list(by_value(valid))
    image = np.zeros((len(values), len(valid), 4))
    for row, (choice, _, members) in zip(image, values, strict=True):
        row[members.to_numpy()] = to_rgba(GREY if CHOICES.index(choice) % 2 else BLUE)
    extent = (0.5, len(valid) + 0.5, len(values) - 0.5, -0.5)
    axes.imshow(image, aspect="auto", interpolation="nearest", extent=extent)
    axes.hlines(np.arange(len(values) + 1) - 0.5, *extent[:2], color="white", lw=2)
    axes.set_yticks(range(len(values)), [f"{c}: {v}" for c, v, _ in values], fontsize=7.5)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.set_xlabel("Combinations, in the order of their gain")
