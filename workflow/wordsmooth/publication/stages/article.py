from pathlib import Path

from wordsmooth.files.atomic import atomic
from wordsmooth.publication.findings import Findings
from wordsmooth.publication.typesetting import article_source, typeset
from wordsmooth.studies.provenance import RunDescription


def run(
    results: list[Path],
    asked: RunDescription,
    out: Path,
) -> None:
    """Typeset the article over `results`, which are in the folder of `out`."""
    names = (path.relative_to(out.parent).with_suffix("").as_posix() for path in results)
    found = Findings(out.parent, frozenset(names))
    pdf = typeset(article_source(found, asked), found)
    with atomic(out) as scratch:
        scratch.write_bytes(pdf)
