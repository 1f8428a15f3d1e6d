"""A copy of the repository with a tiny corpus, in which tests run the real Snakemake."""

import csv
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import yaml
from snakemake.utils import update_config

from made_up import planted_corpus
from wordsmooth.reporting.tables import read_table

ROOT = Path(__file__).parents[1]
TINY = {
    "corpora": {"tiny": {"file": "tiny corpus.csv"}},
    "studies": {"smoothing": ["tiny"], "word2vec": [], "learning_curves": []},
    "planted": {"backgrounds": []},
    "underfit": {"costs": []},
    "specifications": {"vectors": 0, "full_vectors": 0},
    "smoothing": {
        "theta": [0.65],
        "l": [0.22],
        "controls": [],
        "word2vec": {"size": 20, "min_count": 3},
    },
}
NAIVE_BAYES = """
from sklearn.naive_bayes import MultinomialNB


def predict(trial):
    counts, truth = trial.data.counts, trial.truth

    def learn(train, test):
        return MultinomialNB().fit(counts[train], truth[train]).predict(counts[test]), True

    return trial.attempt(learn)
"""


def default_config():
    return yaml.safe_load((ROOT / "config.yaml").read_text())


class Project:
    def __init__(self, path):
        self.path = path

    @classmethod
    def create(cls, path):
        for folder in ("workflow", "profiles", "envs"):
            shutil.copytree(ROOT / folder, path / folder)
        for name in ("Snakefile", "config.yaml", ".gitignore"):
            shutil.copy(ROOT / name, path)
        project = cls(path)
        project.configure(**TINY)
        texts, labels = planted_corpus()
        project.write_corpus([*zip(texts, labels, strict=True)])
        return project

    def copy(self, path):
        return Project(shutil.copytree(self.path, path))

    def write_corpus(self, rows, header=("text", "label")):
        with (self.path / "tiny corpus.csv").open("w", newline="") as file:
            csv.writer(file).writerows([header, *rows])

    def configure(self, **changes):
        config = yaml.safe_load((self.path / "config.yaml").read_text())
        update_config(config, changes)
        (self.path / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))

    def edit(self, module):
        with (self.path / "workflow" / "wordsmooth" / module).open("a") as file:
            file.write("\nEDITED = True\n")

    def add_naive_bayes(self, study):
        """The same file and the same entry serve any study."""
        folder = self.path / "workflow/wordsmooth/studies" / study
        (folder / "methods/naive_bayes.py").write_text(NAIVE_BAYES)
        entry = '    Method("naive_bayes", "multinomial", "naive_bayes.predict"),\n]\n'
        listed = (folder / "variants.py").read_text()
        (folder / "variants.py").write_text(listed.replace("\n]\n", f"\n{entry}", 1))

    def snakemake(self, *arguments, cores=2):
        return subprocess.run(
            [sys.executable, "-m", "snakemake", "--cores", str(cores), *arguments],
            cwd=self.path,
            env={k: v for k, v in os.environ.items() if k != "WORDSMOOTH_MIRROR"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *arguments, cores=2):
        """Run Snakemake, and count by rule the jobs that it really ran."""
        before = self._logs()
        result = self.snakemake(*arguments, cores=cores)
        assert result.returncode == 0, result.stdout
        return Counter(log.parent.name for log, _ in self._logs() - before)

    def _logs(self):
        return {(log, log.stat().st_mtime_ns) for log in self.path.glob("results/logs/**/*.log")}

    def table(self, name):
        return read_table(self.path / "results" / "tiny" / f"{name}.csv")

    def tables(self):
        return {
            f"{f.parent.name}/{f.stem}": f.read_text()
            for f in self.path.glob("results/tiny/*/*.csv")
        }

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=self.path, text=True)
