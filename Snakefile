import os
import sys
from pathlib import Path

ROOT = Path(workflow.basedir)

# In a clone, run the package that stands beside these rules, whatever else is installed.
if (ROOT / "workflow" / "wordsmooth").is_dir():
    sys.path.insert(0, str(ROOT / "workflow"))
    os.environ["PYTHONPATH"] = str(ROOT / "workflow")


include: "workflow/rules/settings.smk"


rule all:
    """The default studies."""
    input:
        "results/report.html",


rule full:
    """The default studies and the paper-scale ones."""
    input:
        "results/report.html",


rule benchmark:
    """The classifier beside its peers."""
    input:
        "results/benchmark/means.png",


rule scaling:
    """Time and memory against size."""
    input:
        "results/benchmark/scaling.png",


include: "workflow/rules/conventions.smk"
include: "workflow/rules/fetch.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/tokens.smk"
include: "workflow/rules/clusters.smk"
include: "workflow/rules/scores.smk"
include: "workflow/rules/smoothing_results.smk"
include: "workflow/rules/word2vec.smk"
include: "workflow/rules/learning_curves.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/benchmark.smk"
include: "workflow/rules/scaling.smk"
