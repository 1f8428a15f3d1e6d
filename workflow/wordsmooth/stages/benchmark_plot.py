from pathlib import Path

from wordsmooth.reporting.benchmark_plot import benchmark_plot
from wordsmooth.reporting.figures import save_figure
from wordsmooth.reporting.tables import read_table


def run(table: Path) -> None:
    """Draw accuracy against speed, beside the table of means."""
    save_figure(benchmark_plot(read_table(table)), table)
