from pathlib import Path

from wordsmooth.reporting.tables import read_table, write_table
from wordsmooth.studies.claims import claim_table, reading_table


def run(tables: list[Path], corpora: list[str], claims: Path, claim_readings: Path) -> None:
    """Judge both papers' claims on every corpus of the run."""
    found = {"/".join(path.with_suffix("").parts[-3:]): read_table(path) for path in tables}
    readings = reading_table(corpora, found)
    write_table(
        readings,
        claim_readings,
        "Each claim on each corpus, by kind of category set and under each override.",
    )
    write_table(
        claim_table(readings),
        claims,
        "Each claim on each corpus. One about a mean holds if the 95% interval from low to high "
        "lies on the claimed side of the threshold. One about cases has so many exceptions. size "
        "sets our effect against the paper's, where the two can be compared. The claim holds_in so "
        "many of the readings that can test it.",
    )
