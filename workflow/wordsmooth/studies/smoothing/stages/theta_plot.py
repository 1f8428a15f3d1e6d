from pathlib import Path

from wordsmooth.reporting.figures import save_figure
from wordsmooth.reporting.tables import read_table
from wordsmooth.studies.smoothing.theta_plot import theta_plot


def run(table: Path, corpus: str, out: Path) -> None:
    """Draw macro-F against θ."""
    save_figure(theta_plot(read_table(table), corpus), out)
