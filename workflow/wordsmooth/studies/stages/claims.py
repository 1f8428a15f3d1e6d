from pathlib import Path

from wordsmooth.reporting.tables import read_table, write_table
from wordsmooth.studies.claims import claim_table


def run(tables: list[Path], corpora: list[str], out: Path) -> None:
    """Judge both papers' claims on every corpus of the run."""
    found = {"/".join(path.with_suffix("").parts[-3:]): read_table(path) for path in tables}
    write_table(
        claim_table(corpora, found),
        out,
        "Each claim on each corpus. It holds if the 95% interval from low to high lies on the "
        "claimed side of the threshold and there is no significant counter-example.",
    )
