from pathlib import Path

from wordsmooth.files.atomic import atomic
from wordsmooth.reporting.latex import latex_table
from wordsmooth.reporting.tables import read_caption, read_table


def run(table: Path, twin: Path, out: Path) -> None:
    """Write one final table as LaTeX."""
    with atomic(out) as scratch:
        scratch.write_text(latex_table(read_table(table), read_caption(twin)), encoding="utf-8")
