"""Ticks for the benchmark's logarithmic axes."""

from matplotlib.axis import Axis
from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter


def log_ticks(axis: Axis, form: str | None = None) -> None:
    """At 1, 3, 10, 30 and so on. Without a `form`, 3,000 is written 3k."""
    axis.set_major_locator(LogLocator(subs=(1, 3)))
    axis.set_major_formatter(form or EngFormatter(sep=""))
    axis.set_minor_formatter(NullFormatter())
