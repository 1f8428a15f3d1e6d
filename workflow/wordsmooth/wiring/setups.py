"""The smoothing settings under each named override, and the files that overrides can share."""

from wordsmooth.studies.smoothing.variants import reading
from wordsmooth.wiring import paths
from wordsmooth.wiring.config import Config, merged

DEFAULT = "default"

# The overridable settings that each kind of file depends on.
_DEPENDS_ON = {
    "vectors": ("word2vec", "parent_separator"),
    "clusters": ("word2vec", "parent_separator", "k", "sigma"),
    "unsmoothed": ("svm",),
}


def setups(config: Config) -> dict[str, Config]:
    """The `smoothing` settings as they are, and then with each override applied."""
    base = config["smoothing"]
    overrides = {DEFAULT: {}} | config["sensitivity"]
    return {name: merged(base, given) for name, given in overrides.items() if given is not None}


def owner(config: Config, setup: str, kind: str) -> str:
    """The first setup whose files of this kind are the same, so that they are made once."""
    every = setups(config)
    return next(
        name
        for name, settings in every.items()
        if all(settings[key] == every[setup][key] for key in _DEPENDS_ON[kind])
    )


def focus(config: Config) -> dict[str, float]:
    """The θ and l in focus, as they stand in paths."""
    return {name: float(value) for name, value in config["smoothing"]["focus"].items()}


def _unsmoothed_paths(config: Config, corpus: str, setup: str) -> list[str]:
    place = {"corpus": corpus, "setup": owner(config, setup, "unsmoothed")}
    return [paths.UNSMOOTHED_SCORES.format(**place, variant=v.name) for v in reading(None)]


def _score_paths(corpus: str, setup: str, theta: float, l: float) -> list[str]:
    place = {"corpus": corpus, "setup": setup, "theta": float(theta), "l": float(l)}
    return [paths.SCORES.format(**place, variant=v.name) for v in reading("category")]


def grid_paths(config: Config, corpus: str) -> list[str]:
    """The score files of every variant at every θ and l."""
    files = _unsmoothed_paths(config, corpus, DEFAULT)
    for theta in map(float, config["smoothing"]["theta"]):
        files += [
            paths.POOLED_SCORES.format(corpus=corpus, theta=theta, variant=variant.name)
            for variant in reading("pooled")
        ]
        for l in config["smoothing"]["l"]:
            files += _score_paths(corpus, DEFAULT, theta, l)
    return files


def sensitivity_paths(config: Config, corpus: str) -> list[tuple[str, str]]:
    """Each setup's name with each of its score files, at the θ and l in focus."""
    return [
        (name, file)
        for name in setups(config)
        for file in _unsmoothed_paths(config, corpus, name)
        + _score_paths(corpus, name, **focus(config))
    ]
