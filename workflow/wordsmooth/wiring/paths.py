"""Every path of the workflow. Braces are wildcards, and none of them ever holds a label."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from wordsmooth.corpora.sources import DEFAULT_TAGGER

DOWNLOAD = "resources/{name}"
TAGGER = f"resources/{DEFAULT_TAGGER}"
TAGGER_CHECKSUM = "results/cache/fetch/checksums.json"

_CACHE = "results/cache/{corpus}"
CORPUS = _CACHE + "/corpus.parquet"
CHECKSUMS = _CACHE + "/checksums.json"
CATEGORIES = _CACHE + "/categories.json"
NOUNS = _CACHE + "/nouns/{shard}.parquet"
WORDS = _CACHE + "/words.parquet"
TOKENS = _CACHE + "/tokens.npz"
PRETRAINED = _CACHE + "/pretrained/vectors.npz"
PRETRAINED_NEIGHBOURS = _CACHE + "/pretrained/neighbours.npz"
POST_TOKENS = _CACHE + "/word2vec/tokens.npz"
PRETRAINED_FOR_POSTS = _CACHE + "/word2vec/pretrained.npz"

# Everything above is free of randomness, and so serves every seed.
_SEEDED = _CACHE + "/seed_{seed}"
PARTS = _SEEDED + "/parts.npz"
FOLDS = _SEEDED + "/folds.npz"

VECTORS = _SEEDED + "/smoothing/{setup}/vectors/{group}.npz"
NEIGHBOURS = _SEEDED + "/smoothing/{setup}/neighbours/{group}.npz"
CLUSTERS = _SEEDED + "/smoothing/{setup}/clusters/{theta}.json"
SCORES = _SEEDED + "/smoothing/{setup}/scores/{theta}_{l}/{variant}.npz"
UNSMOOTHED_SCORES = _SEEDED + "/smoothing/{setup}/scores/{variant}.npz"
POOLED_VECTORS = _SEEDED + "/pooled/vectors.npz"
POOLED_NEIGHBOURS = _SEEDED + "/pooled/neighbours.npz"
POOLED_CLUSTERS = _SEEDED + "/pooled/clusters/{theta}.json"
POOLED_SCORES = _SEEDED + "/pooled/scores/{theta}/{variant}.npz"
PRETRAINED_CLUSTERS = _SEEDED + "/pretrained/clusters/{theta}.json"
CONTROL_SCORES = _SEEDED + "/controls/{variant}.npz"
OVERLAP = _SEEDED + "/overlap/{repeat}.json"

POST_VECTORS = _SEEDED + "/word2vec/{setup}/vectors.npz"
OVERRIDE_SCORES = _SEEDED + "/word2vec/{setup}/scores.json"
SET_SCORES = _SEEDED + "/word2vec_sets/{members}.npz"

CURVE = _SEEDED + "/curves/{variant}.npz"
TOPICS = _SEEDED + "/topics/{topics}.npz"
OWN_SPLIT = _SEEDED + "/comparison/{variant}.npz"

PUBLIC_SET = "results/benchmark_sets/{set}"
BENCHMARK_SET = "results/cache/benchmark/{set}/set.npz"
BENCHMARK_RUN = "results/cache/benchmark/{set}/{model}.npz"
BENCHMARK_TRIALS = "results/cache/benchmark/{set}/promises.json"
SHARE_TRIALS = "results/cache/benchmark/{set}/shares.json"
SEVERAL_LABELS_RUN = "results/cache/benchmark/several_labels/{set}/{model}.json"
SCALING_SAMPLE = _CACHE + "/scaling/{share}/sample.csv"
SCALING_SIZE = _CACHE + "/scaling/{share}/sample.json"
SCALING_RUN = _CACHE + "/scaling/{share}/{task}"

REPORT = "results/report.html"
REFERENCE = "results/reference"
ANY_TABLE = "results/{table}"

_NUMBER = r"[\d.e-]+"
WILDCARDS = {
    **dict.fromkeys(["corpus", "setup", "variant", "task"], r"\w+"),
    **dict.fromkeys(["seed", "shard", "group", "repeat", "topics"], r"\d+"),
    **dict.fromkeys(["theta", "l", "share"], _NUMBER),
    "members": r"[0-9a-f]+",
    "table": r"(?!(?:reference|cache|logs)/).+",
    "set": r"\w[\w.-]*",
}

TABLE, FIGURE = ("csv", "md"), ("png", "svg")


@dataclass(frozen=True)
class Results:
    """The final files that one rule writes: each of `names`, in each of `formats`."""

    folder: str
    names: tuple[str, ...]
    formats: tuple[str, ...] = TABLE

    @property
    def by_name(self) -> dict[str, list[str]]:
        return {n: [f"{self.folder}/{n}.{kind}" for kind in self.formats] for n in self.names}

    @property
    def files(self) -> list[str]:
        return [file for files in self.by_name.values() for file in files]

    @property
    def for_paper(self) -> dict[str, str]:
        """Each name's LaTeX table or PDF figure."""
        kind = "tex" if self.formats == TABLE else "pdf"
        return {name: f"{self.folder}/{name}.{kind}" for name in self.names}

    def table(self, name: str) -> str:
        return self.by_name[name][0]


_SMOOTHING = "results/{corpus}/smoothing"
SCORE_TABLES = Results(_SMOOTHING, ("summary", "by_seed", "f_scores", "grid", "theta"))
INVENTORY_TABLES = Results(_SMOOTHING, ("corpus", "clusters", "cluster_examples"))
THETA_PLOT = Results(_SMOOTHING, ("theta",), FIGURE)
SENSITIVITY_TABLE = Results(_SMOOTHING, ("sensitivity",))
CONTROL_TABLE = Results(_SMOOTHING, ("controls",))
OVERLAP_TABLE = Results(_SMOOTHING, ("noun_overlap",))

_WORD2VEC = "results/{corpus}/word2vec"
TECHNIQUE_TABLES = Results(
    _WORD2VEC,
    (
        "techniques",
        "by_seed",
        "different_topics",
        "same_topic",
        "category_sets",
        "comparisons",
        "summary",
    ),
)
OVERRIDE_TABLES = Results(_WORD2VEC, ("sensitivity", "sensitivity_comparisons"))
TECHNIQUE_PLOTS = Results(_WORD2VEC, ("different_topics", "same_topic"), FIGURE)

CURVE_TABLE = Results("results/{corpus}/learning_curves", ("curves", "by_seed"))
CURVE_PLOT = Results(CURVE_TABLE.folder, ("curves",), FIGURE)
COMPARISON_TABLES = Results("results/{corpus}/comparison", ("summary", "by_seed"))

CLAIMS = Results("results", ("claims", "claim_readings"))

_BENCHMARK = "results/benchmark"
BENCHMARK_TABLES = Results(
    _BENCHMARK, ("scores", "means", "gains", "ablation", "promises", "few_labels", "shares")
)
BENCHMARK_PLOT = Results(_BENCHMARK, ("means",), FIGURE)
SEVERAL_LABELS_TABLE = Results(_BENCHMARK, ("several_labels",))
SCALING_CURVES = Results(_BENCHMARK, ("scaling",))
SCALING_PLOT = Results(_BENCHMARK, ("scaling",), FIGURE)

# What each key under `studies` in the config asks for, on each of its corpora.
STUDY_RESULTS = {
    "smoothing": [SCORE_TABLES, INVENTORY_TABLES, THETA_PLOT],
    "sensitivity": [SENSITIVITY_TABLE],
    "word2vec": [TECHNIQUE_TABLES, TECHNIQUE_PLOTS],
    "learning_curves": [CURVE_TABLE, CURVE_PLOT],
}

# Folders that stand beside those of the corpora, under results/ or results/logs/.
RESERVED_NAMES = ("cache", "logs", "fetch", "report", "reference", "benchmark", "benchmark_sets")


def log(rule: str, job: str = "job", under: str = "{corpus}") -> str:
    return f"results/logs/{under}/{rule}/{job}.log"


def timing(rule: str, job: str = "job", under: str = "{corpus}") -> str:
    """Snakemake's record of a job's time and memory, beside its log."""
    return log(rule, job, under).removesuffix(".log") + ".tsv"


def one_of(names: Iterable[str]) -> str:
    """A wildcard constraint that allows just these names."""
    return "|".join(map(re.escape, names)) or "(?!)"
