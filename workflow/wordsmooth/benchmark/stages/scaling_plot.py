from pathlib import Path

from wordsmooth.benchmark.scaling_plot import scaling_plot
from wordsmooth.reporting.figures import save_figure
from wordsmooth.reporting.tables import read_table


def run(table: Path, out: Path) -> None:
    """Draw time and memory against size."""
    save_figure(scaling_plot(read_table(table)), out)
