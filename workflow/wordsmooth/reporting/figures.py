"""What all figures share: a frame and the file formats."""

from pathlib import Path

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter

from wordsmooth.files.atomic import atomic


def frame(axes: Axes, x_label: str, y_label: str) -> None:
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#e6e6e6")
    axes.set_axisbelow(True)


def save_figure(figure: Figure, path: Path) -> None:
    """Write it as PNG, as SVG and, for a paper, as PDF. The bytes are repeatable."""
    with atomic(path.with_suffix(".png")) as scratch:
        figure.savefig(scratch, dpi=130)
    with (
        mpl.rc_context({"svg.hashsalt": "wordsmooth", "svg.fonttype": "none"}),
        atomic(path.with_suffix(".svg")) as scratch,
    ):
        figure.savefig(scratch, metadata={"Date": None, "Creator": None})
    if figure.axes:  # in a paper, the caption draws the conclusion, and a legend has no code names
        figure.suptitle("")
        for text in (text for legend in figure.legends for text in legend.get_texts()):
            text.set_text(text.get_text().split(": ", 1)[-1])
    with mpl.rc_context({"pdf.fonttype": 42}), atomic(path.with_suffix(".pdf")) as scratch:
        figure.savefig(scratch, metadata={"CreationDate": None})


def log_ticks(axis: Axis, form: str | None = None) -> None:
    """At 1, 3, 10, 30 and so on. Without a `form`, 3,000 is written 3k."""
    axis.set_major_locator(LogLocator(subs=(1, 3)))
    axis.set_major_formatter(form or EngFormatter(sep=""))
    axis.set_minor_formatter(NullFormatter())
