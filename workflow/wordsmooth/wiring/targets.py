"""From the config to the files that a run must make."""

from wordsmooth.corpora.sources import WHOLE_TEXTS
from wordsmooth.wiring import paths
from wordsmooth.wiring.config import Config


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
    return [
        file.format(corpus=corpus)
        for study, corpora in corpora_by_study(config, full).items()
        for corpus in corpora
        for results in _results(study, corpus)
        for file in results.files
    ]


def _results(study: str, corpus: str) -> list[paths.Results]:
    has_overlap = study == "smoothing" and corpus in WHOLE_TEXTS
    return paths.STUDY_RESULTS[study] + [paths.OVERLAP_TABLE] * has_overlap
