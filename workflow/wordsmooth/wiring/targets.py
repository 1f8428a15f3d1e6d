"""From the config to the files that a run must make."""

from wordsmooth.corpora.sources import WHOLE_TEXTS
from wordsmooth.wiring.config import Config

# Each study's folder, tables and figures.
_RESULTS = {
    "smoothing": (
        "smoothing",
        ["summary", "f_scores", "grid", "theta", "corpus", "clusters", "cluster_examples"],
        ["theta"],
    ),
    "sensitivity": ("smoothing", ["sensitivity"], []),
    "word2vec": (
        "word2vec",
        ["techniques", "different_topics", "same_topic", "category_sets", "comparisons", "summary"],
        ["different_topics", "same_topic"],
    ),
    "learning_curves": ("learning_curves", ["curves"], ["curves"]),
}


def corpora_by_study(config: Config, full: bool) -> dict[str, list[str]]:
    """The corpora under `studies`. A full run puts those under `full` before them."""
    return {
        study: list(dict.fromkeys((config["full"][study] if full else []) + names))
        for study, names in config["studies"].items()
    }


def all_corpora(config: Config, full: bool) -> list[str]:
    return list(
        dict.fromkeys(c for names in corpora_by_study(config, full).values() for c in names)
    )


def result_files(config: Config, full: bool) -> list[str]:
    """Every final table and figure, in each of its formats."""
    files = []
    for study, corpora in corpora_by_study(config, full).items():
        folder, tables, figures = _RESULTS[study]
        for corpus in corpora:
            overlap = ["noun_overlap"] if study == "smoothing" and corpus in WHOLE_TEXTS else []
            names = [f"{table}.{kind}" for table in tables + overlap for kind in ("csv", "md")]
            names += [f"{figure}.{kind}" for figure in figures for kind in ("png", "svg")]
            files += [f"results/{corpus}/{folder}/{name}" for name in names]
    return files
