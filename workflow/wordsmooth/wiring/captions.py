"""Mark final files for `snakemake --report`, each with its caption from workflow/report/."""

from pathlib import Path
from typing import Any

from snakemake.io import report

from wordsmooth.wiring.code import workflow_root
from wordsmooth.wiring.paths import TABLE, Results

_CATEGORIES = {
    "results": "Verdicts",
    "smoothing": "Word smoothing",
    "word2vec": "Word2vec with tf-idf",
    "learning_curves": "Learning curves",
    "comparison": "Other methods",
    "benchmark": "Benchmark",
}


def reported(results: Results) -> dict[str, list[Any]]:
    """A rule's outputs by name. The report holds the first format of each."""
    folder, kind = Path(results.folder).name, "table" if results.formats == TABLE else "figure"
    corpus = {"corpus": "{corpus}"} if "{corpus}" in results.folder else {}
    return {
        name: [
            report(
                first,
                caption=str(workflow_root() / "workflow" / "report" / f"{folder}.{name}.rst"),
                category=_CATEGORIES[folder],
                labels=corpus | {"result": name, "kind": kind},
            ),
            *twins,
        ]
        for name, (first, *twins) in results.by_name.items()
    }
