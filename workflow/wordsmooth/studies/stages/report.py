from pathlib import Path
from typing import Any

from wordsmooth.atomic import atomic
from wordsmooth.records import read_json
from wordsmooth.studies.provenance import stage_costs
from wordsmooth.studies.report import Run, render_report


def run(
    corpora: dict[str, list[str]], config: dict[str, Any], checksums: list[Path], out: Path
) -> None:
    """Write the page over all results in the folder of `out`. `corpora` lists each study's."""
    inputs = {name: sha256 for path in checksums for name, sha256 in read_json(path).items()}
    logs = [out.parent / "logs" / path.parent.name for path in checksums]
    records = [record for folder in logs for record in folder.glob("*/*.tsv")]
    page = render_report(Run(out.parent, corpora, config, inputs, stage_costs(records)))
    with atomic(out) as scratch:
        scratch.write_text(page, encoding="utf-8")
