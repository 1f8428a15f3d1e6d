"""A study's settings under each named override, and the files that overrides can share."""

from wordsmooth.studies.smoothing.variants import reading, unsmoothed_methods
from wordsmooth.wiring import paths
from wordsmooth.wiring.config import Config, merged

DEFAULT = "default"

# The overridable settings that each kind of file depends on.
_VECTORS = ("word2vec", "use_pretrained", "parent_separator")
_DEPENDS_ON = {
    "vectors": _VECTORS,
    "clusters": (*_VECTORS, "k", "sigma"),
    "unsmoothed": ("svm",),
    "post_vectors": ("vectors",),
}


def setups(base: Config, overrides: Config) -> dict[str, Config]:
    """The settings as they are, and then with each override applied."""
    named: Config = {DEFAULT: {}} | overrides
    return {name: merged(base, given) for name, given in named.items() if given is not None}


def owner(every: dict[str, Config], setup: str, kind: str) -> str:
    """The first setup whose files of this kind are the same, so that they are made once."""
    return next(
        name
        for name, settings in every.items()
        if all(settings[key] == every[setup][key] for key in _DEPENDS_ON[kind])
    )


def focus(config: Config) -> dict[str, float]:
    """The θ and l in focus, as they stand in paths."""
    return {name: float(value) for name, value in config["smoothing"]["focus"].items()}


def _unsmoothed_paths(config: Config, setup: str, **place: object) -> list[str]:
    every = setups(config["smoothing"], config["sensitivity"])
    variants = unsmoothed_methods(every[setup]["svm"]["solver"])
    place["setup"] = owner(every, setup, "unsmoothed")
    return [paths.UNSMOOTHED_SCORES.format(**place, variant=variant) for variant in variants]


def _score_paths(**place: object) -> list[str]:
    return [paths.SCORES.format(**place, variant=variant.name) for variant in reading("category")]


def grid_paths(config: Config, corpus: str, seed: int) -> list[str]:
    """The score files of every variant at every θ and l."""
    files = _unsmoothed_paths(config, DEFAULT, corpus=corpus, seed=seed)
    for theta in map(float, config["smoothing"]["theta"]):
        place = {"corpus": corpus, "seed": seed, "theta": theta}
        files += [paths.POOLED_SCORES.format(**place, variant=v.name) for v in reading("pooled")]
        for l in map(float, config["smoothing"]["l"]):
            files += _score_paths(**place, setup=DEFAULT, l=l)
    return files


def focus_paths(config: Config, corpus: str, seed: int, setup: str = DEFAULT) -> list[str]:
    """One setup's score files at the θ and l in focus."""
    unsmoothed = _unsmoothed_paths(config, setup, corpus=corpus, seed=seed)
    return unsmoothed + _score_paths(corpus=corpus, seed=seed, setup=setup, **focus(config))
