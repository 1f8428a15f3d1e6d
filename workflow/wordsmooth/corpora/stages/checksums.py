from pathlib import Path

from wordsmooth.records import write_checksums


def run(files: list[Path], out: Path) -> None:
    """Record the checksums of inputs, for the report."""
    write_checksums(files, out)
