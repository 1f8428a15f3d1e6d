from pathlib import Path

from wordsmooth.reporting.curve_plot import curve_plot
from wordsmooth.reporting.figures import save_figure
from wordsmooth.reporting.tables import read_table


def run(table: Path, corpus: str) -> None:
    """Draw the learning curves, beside their table."""
    save_figure(curve_plot(read_table(table), corpus), table)
