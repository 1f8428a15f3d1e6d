from pathlib import Path
from typing import Any

from wordsmooth.files.atomic import atomic
from wordsmooth.files.records import read_json
from wordsmooth.studies.provenance import stage_costs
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
    logs = [out.parent / "logs" / path.parent.name for path in checksums]
    page = render_report(
        Run(
            results=out.parent,
            corpora=corpora,
            tables={str(path.relative_to(out.parent).with_suffix("")) for path in results},
            seeds=seeds,
            reference=reference,
            config=config,
            checksums={name: sha for path in checksums for name, sha in read_json(path).items()},
            costs=stage_costs(record for folder in logs for record in folder.glob("*/*.tsv")),
        )
    )
    with atomic(out) as scratch:
        scratch.write_text(page, encoding="utf-8")
