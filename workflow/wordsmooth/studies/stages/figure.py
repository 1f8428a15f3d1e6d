from importlib import import_module
from pathlib import Path

from wordsmooth.reporting.figures import save_figure
from wordsmooth.reporting.tables import read_table


def run(table: Path, module: str, function: str, wildcards: dict[str, str], out: Path) -> None:
    """Draw a figure from its table."""
    draw = getattr(import_module(f"wordsmooth.{module}"), function)
    save_figure(draw(read_table(table), **wildcards), out)
