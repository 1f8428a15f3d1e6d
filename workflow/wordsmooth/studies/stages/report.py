from pathlib import Path
from typing import Any

from wordsmooth.files.atomic import atomic
from wordsmooth.studies.provenance import input_checksums, stage_costs
from wordsmooth.studies.report import Run, render_report


def run(
    results: list[Path],
    corpora: dict[str, list[str]],
    seeds: list[int],
    reference: dict[str, dict[str, str]],
    config: dict[str, Any],
    checksums: list[Path],
    out: Path,
) -> None:
    """Write the page over `results`, which are in the folder of `out`."""
    page = render_report(
        Run(
            results=out.parent,
            corpora=corpora,
            tables={str(path.relative_to(out.parent).with_suffix("")) for path in results},
            seeds=seeds,
            reference=reference,
            config=config,
            checksums=input_checksums(checksums),
            costs=stage_costs(checksums, out.parent),
        )
    )
    with atomic(out) as scratch:
        scratch.write_text(page, encoding="utf-8")
