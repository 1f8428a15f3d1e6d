"""From the config to the files that a run must make."""

from typing import Any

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


def is_full(workflow: Any, rules: Any) -> bool:
    """Only the process that was given the targets knows, so every rule that asks is local."""
    return bool(
        {rules.full.rule.name, rules.reference.rule.name} & set(workflow.dag_settings.targets)
    )


def seeds(config: Config, full: bool = False) -> list[int]:
    """A full run adds the smallest unused numbers, until it has enough seeds."""
    given = config["seed"] if isinstance(config["seed"], list) else [config["seed"]]
    spare = [seed for seed in range(len(given) + config["full_seeds"]) if seed not in given]
    return given + spare[: max(0, config["full_seeds"] - len(given)) * full]


def vector_draws(config: Config, corpus: str, full: bool) -> int:
    """A corpus under `sensitivity` gets the large specification curve, and any other the small."""
    only_in_full = corpus not in config["studies"]["smoothing"]
    large = corpus in corpora_by_study(config, full or only_in_full)["sensitivity"]
    return config["specifications"]["full_vectors" if large else "vectors"]


def run_results(config: Config, full: bool) -> list[tuple[str, paths.Results]]:
    """Each group of final files that the run makes, with its corpus."""
    studied = corpora_by_study(config, full)
    found = [
        (corpus, results)
        for study, corpora in studied.items()
        for corpus in corpora
        for results in paths.STUDY_RESULTS[study]
    ]
    found += [(c, paths.OVERLAP_TABLE) for c in studied["smoothing"] if c in WHOLE_TEXTS]
    found += [
        (corpus, results)
        for corpus in studied["smoothing"]
        for results in (paths.SPECIFICATION_TABLES, paths.SPECIFICATION_PLOT)
        if vector_draws(config, corpus, full)
    ]
    for wanted, groups in [
        (config["smoothing"]["controls"], [paths.CONTROL_TABLE]),
        (config["planted"]["backgrounds"], [paths.PLANTED_TABLE, paths.PLANTED_PLOT]),
        (config["underfit"]["costs"], [paths.UNDERFIT_TABLE, paths.UNDERFIT_PLOT]),
    ]:
        found += [(c, results) for c in studied["smoothing"] for results in groups if wanted]
    if config["comparison"]["run"]:
        found += [(corpus, paths.COMPARISON_TABLES) for corpus in studied["learning_curves"]]
    if any(override is not None for override in config["word2vec"]["sensitivity"].values()):
        found += [
            (corpus, paths.OVERRIDE_TABLES)
            for corpus in studied["word2vec"]
            if corpus in studied["sensitivity"] or corpus not in config["studies"]["word2vec"]
        ]
    return found


def result_files(config: Config, full: bool) -> list[str]:
    """Every final table and figure, in each of its formats."""
    return [f.format(corpus=c) for c, results in run_results(config, full) for f in results.files]


def run_description(config: Config, full: bool) -> dict[str, Any]:
    """What the report, the article and the manifest say of a run: a `RunDescription`."""
    return {
        "full": full,
        "corpora": corpora_by_study(config, full),
        "seeds": seeds(config, full),
        # The mirror changes no result, and its path is of no use to a colleague.
        "config": {key: value for key, value in config.items() if key != "mirror"},
    }
