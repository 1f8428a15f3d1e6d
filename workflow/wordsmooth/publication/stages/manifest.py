import json
import os
import time
from dataclasses import asdict
from importlib.metadata import distributions
from pathlib import Path

from wordsmooth.files.atomic import atomic
from wordsmooth.files.checksum import file_checksum
from wordsmooth.runtime.process import STARTED_VARIABLE
from wordsmooth.studies import provenance


def run(
    results: list[Path],
    checksums: list[Path],
    asked: provenance.RunDescription,
    out: Path,
) -> None:
    """Record what made `results`, which are in the folder of `out`."""
    installed = {found.name.lower(): found.version for found in distributions()}
    manifest = {
        "commit": provenance.commit(),
        "uncommitted_changes": provenance.has_uncommitted_changes(),
        **asdict(asked),
        "run_seconds": round(time.time() - float(os.environ[STARTED_VARIABLE])),
        "job_seconds": int(provenance.stage_costs(checksums, out.parent).seconds.sum()),
        "processor": provenance.processor(),
        "python": provenance.versions()["Python"],
        "packages": dict(sorted(installed.items())),
        "inputs": provenance.input_checksums(checksums),
        "outputs": {p.relative_to(out.parent).as_posix(): file_checksum(p) for p in results},
    }
    with atomic(out) as scratch:
        scratch.write_text(json.dumps(manifest, indent=1) + "\n")
