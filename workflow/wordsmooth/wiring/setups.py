"""The smoothing settings under each named override, and the files that overrides can share."""

from wordsmooth.wiring.config import Config, merged

DEFAULT = "default"
CLUSTERED_VARIANTS = ("paper", "per_category", "leaky")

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


def unsmoothed_path(config: Config, corpus: str, setup: str = DEFAULT) -> str:
    folder = f"results/cache/{corpus}/smoothing/{owner(config, setup, 'unsmoothed')}"
    return f"{folder}/scores/none.npz"


def score_paths(corpus: str, setup: str, theta: float, l: float) -> list[str]:
    folder = f"results/cache/{corpus}/smoothing/{setup}/scores/{float(theta)}_{float(l)}"
    return [f"{folder}/{variant}.npz" for variant in CLUSTERED_VARIANTS]


def grid_paths(config: Config, corpus: str) -> list[str]:
    """The score files of every variant at every θ and l."""
    paths = [unsmoothed_path(config, corpus)]
    for theta in config["smoothing"]["theta"]:
        paths.append(f"results/cache/{corpus}/pooled/scores/{float(theta)}/pooled.npz")
        for l in config["smoothing"]["l"]:
            paths += score_paths(corpus, DEFAULT, theta, l)
    return paths


def sensitivity_paths(config: Config, corpus: str) -> dict[str, list[str]]:
    """The score files of each setup, at the focus θ and l."""
    focus = config["smoothing"]["focus"]
    return {
        name: [unsmoothed_path(config, corpus, name), *score_paths(corpus, name, **focus)]
        for name in setups(config)
    }
