import json
import subprocess
import sys
import time
from pathlib import Path

from wordsmooth.runtime.process import peak_megabytes


def run(task: str, sample: Path, trained: Path | None, tagger: str | None, out: Path) -> None:
    """Time one command, as a user would run it, in the new folder `out`.

    A child process starts with its parent's peak memory, so this stage imports nothing large.
    """
    out.mkdir()
    columns = ["--text", "text", "--label", "label"]
    command: list[str | Path]
    if task == "train":
        command = ["wordsmooth", "train", sample, *columns, "-o", out / "model"]
    elif task == "tfidf_svm":
        command = ["wordsmooth.benchmark.scaling_peer", sample]
    elif trained:
        command = ["wordsmooth", "predict", trained / "model", sample, "-o", out / "out.csv"]
    else:
        (out / "config.yaml").write_text(json.dumps(_study_config(sample, tagger)))
        command = ["wordsmooth", "study", "-o", out]
    started = time.perf_counter()
    subprocess.run([sys.executable, "-P", "-m", *command], check=True)
    seconds, peak = time.perf_counter() - started, peak_megabytes(children=True)
    (out / "out.csv").unlink(missing_ok=True)
    size = json.loads(sample.with_suffix(".json").read_text())
    costs = {"task": task, **size, "seconds": round(seconds, 1), "peak_MB": round(peak)}
    (out / "costs.json").write_text(json.dumps(costs))


def _study_config(sample: Path, tagger: str | None) -> dict[str, object]:
    if tagger and Path(tagger).is_dir():
        tagger = str(Path(tagger).resolve())
    return {
        "format": 2,
        "corpora": {"scaling_sample": {"file": str(sample.resolve()), "tagger": tagger}},
        "studies": {
            "smoothing": ["scaling_sample"],
            **{study: [] for study in ("sensitivity", "word2vec", "learning_curves")},
        },
    }
