from pathlib import Path

from wordsmooth.benchmark.plot import benchmark_plot
from wordsmooth.reporting.figures import save_figure
from wordsmooth.reporting.tables import read_table


def run(table: Path, out: Path) -> None:
    """Draw accuracy against speed."""
    save_figure(benchmark_plot(read_table(table)), out)
