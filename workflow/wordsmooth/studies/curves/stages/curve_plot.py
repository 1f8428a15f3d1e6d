from pathlib import Path

from wordsmooth.reporting.figures import save_figure
from wordsmooth.reporting.tables import read_table
from wordsmooth.studies.curves.plot import curve_plot


def run(table: Path, corpus: str, out: Path) -> None:
    """Draw the learning curves."""
    save_figure(curve_plot(read_table(table), corpus), out)
