from pathlib import Path

from wordsmooth.files.atomic import atomic
from wordsmooth.studies.provenance import RunDescription, input_checksums, stage_costs
from wordsmooth.studies.report import Run, render_report


def run(
    results: list[Path],
    asked: RunDescription,
    reference: dict[str, dict[str, str]],
    checksums: list[Path],
    out: Path,
) -> None:
    """Write the page over `results`, which are in the folder of `out`."""
    page = render_report(
        Run(
            results=out.parent,
            **vars(asked),
            tables={str(path.relative_to(out.parent).with_suffix("")) for path in results},
            reference=reference,
            checksums=input_checksums(checksums),
            costs=stage_costs(checksums, out.parent),
        )
    )
    with atomic(out) as scratch:
        scratch.write_text(page, encoding="utf-8")
