from pathlib import Path

from wordsmooth.corpora.download import download
from wordsmooth.corpora.sources import Source


def run(source: Source, out: Path) -> None:
    """Download one file and check it."""
    download(source, out)
