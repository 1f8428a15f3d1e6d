"""From the config to the files that a run must make."""

from wordsmooth.corpora.sources import WHOLE_TEXTS
from wordsmooth.wiring.config import Config

_FILES = {
    "smoothing": ["smoothing/summary.csv", "smoothing/corpus.csv", "smoothing/theta.png"],
    "sensitivity": ["smoothing/sensitivity.csv"],
}


def corpora_by_study(config: Config, full: bool) -> dict[str, list[str]]:
    """The corpora under `studies`, followed for a full run by those under `full`."""
    return {
        study: list(dict.fromkeys(names + (config["full"][study] if full else [])))
        for study, names in config["studies"].items()
    }


def targets(config: Config, full: bool) -> list[str]:
    """One output of each rule that writes final tables or figures."""
    corpora = corpora_by_study(config, full)
    files = [
        f"{name}/{file}" for study in _FILES for name in corpora[study] for file in _FILES[study]
    ]
    files += [f"{n}/smoothing/noun_overlap.csv" for n in corpora["smoothing"] if n in WHOLE_TEXTS]
    return [f"results/{file}" for file in files]
