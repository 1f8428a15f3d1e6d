"""A run's results beside the reference, figure by figure and verdict by verdict."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from wordsmooth.publication.findings import Findings, Row, measured

# The reference's verdicts as a default run gives them, from the first seed's scores alone.
DEFAULT_CLAIMS = "default_claims"
_BORDER = 0.02  # an interval's end can move this far between processors
_BORDER_OF_A_SHARE = 0.2  # and that of a share of categories or sets this far


def _mean_gains(grid: pd.DataFrame) -> pd.DataFrame:
    """One setting's gain is noisy on a small corpus, and its mean over the grid much less so."""
    folds = grid.set_index("variant").filter(regex=r"fold_\d")
    seeds = folds.columns.str.extract(r"(?:seed_(\d+)_)?fold", expand=False)
    means = folds.T.groupby(seeds.fillna("first")).mean().T.groupby("variant").mean()
    gains = (means.drop("none") - means.loc["none"]).rename_axis(columns="seed")
    return gains.stack().rename("mean_gain").reset_index()


class Check(NamedTuple):
    """A `column` of each corpus's `table` must agree within `tolerance`, where the `keys` do.

    A table with no key `seed` holds means, and is compared only if both runs had the same seeds;
    unless it comes from the `first_seed` alone.
    """

    table: str
    keys: tuple[str, ...]
    column: str
    tolerance: float
    derive: Callable[[pd.DataFrame], pd.DataFrame] = pd.DataFrame
    first_seed: bool = False


# Clusters differ between processors, and a Reuters category can have under ten test texts.
CHECKS = (
    Check("smoothing/by_seed", ("seed", "variant"), "macro_f", 0.04),
    Check("smoothing/grid", ("seed", "variant"), "mean_gain", 0.012, _mean_gains),
    Check("smoothing/noun_overlap", ("seed", "kind", "repeat"), "overlap", 0.005),
    Check("smoothing/summary", ("variant",), "gain", 0.03),
    Check("smoothing/controls", ("control",), "gain", 0.03),
    Check("smoothing/sensitivity", ("override",), "gain", 0.03),
    Check("smoothing/specification_choices", ("faithful", "choice", "value"), "median_gain", 0.03),
    Check("smoothing/pairs", ("method",), "together", 0.04, first_seed=True),
    Check("smoothing/planted", ("background", "method"), "recovered", 0.08, first_seed=True),
    Check("smoothing/underfit", ("cost", "theta", "clusters"), "baseline", 0.005, first_seed=True),
    Check("learning_curves/by_seed", ("seed", "variant", "labelled_texts"), "macro_f", 0.04),
    Check("comparison/by_seed", ("seed", "method"), "accuracy", 0.02),
    Check("word2vec/category_sets", ("seed", "members", "technique"), "accuracy", 0.03),
    Check("word2vec/techniques", ("technique",), "accuracy", 0.03),
    Check("word2vec/sensitivity", ("override",), "combined_gain", 0.012),
)


class Outcome(NamedTuple):
    """So many things were `compared`, and each of the `differences` is told in a line.

    A `borderline` verdict differs by no more than another processor can explain.
    """

    subject: str
    compared: int
    differences: list[str]
    note: str = ""
    borderline: bool = False


def compare(ours: Findings, reference: Findings) -> list[Outcome]:
    corpora = sorted({name.partition("/")[0] for name in reference.tables if "/" in name})
    figures = (
        _figures(ours, reference, corpus, check)
        for corpus in corpora
        for check in CHECKS
        if ours.has(name := f"{corpus}/{check.table}") and reference.has(name)
    )
    return [*figures, *_verdicts(ours, reference)]


def _seeds(found: Findings, corpus: str) -> set[int]:
    names = (n for n in found.tables if n.startswith(f"{corpus}/") and n.endswith("/by_seed"))
    return {seed for name in names for seed in found.table(name).seed}


def _figures(ours: Findings, reference: Findings, corpus: str, check: Check) -> Outcome:
    name, keys, seeds = f"{corpus}/{check.table}", list(check.keys), _seeds(ours, corpus)
    subject = f"{name}.csv, {check.column}"
    known = _seeds(reference, corpus)
    alike = sorted(seeds)[:1] == sorted(known)[:1] if check.first_seed else seeds == known
    if "seed" not in keys and not alike:
        return Outcome(subject, 0, [], "it holds means over other seeds")

    def column(found: Findings) -> pd.Series:
        table = check.derive(found.table(name)).replace({"seed": {"first": min(seeds, default=0)}})
        return table.astype(dict.fromkeys(keys, str)).groupby(keys)[check.column].mean()

    mine, theirs = column(ours).align(column(reference), join="inner")
    agree = np.isclose(mine, theirs, rtol=0, atol=check.tolerance, equal_nan=True)
    differences = [
        f"{', '.join(np.atleast_1d(key))}: {mine[key]:.3f} against {theirs[key]:.3f}"
        for key in mine.index[~agree]
    ]
    note = f"within {check.tolerance}; the largest gap is {(mine - theirs).abs().max():.3f}"
    return Outcome(subject, len(mine), differences, note if len(mine) else "no row is in both")


def _verdicts(ours: Findings, reference: Findings) -> Iterator[Outcome]:
    for claim in (row for row in ours.rows("claims") if row["corpus"]):
        number, corpus = claim["number"], claim["corpus"]
        subject, seeds = f"claim {number} on {corpus}", _seeds(ours, corpus)
        known_seeds = _seeds(reference, corpus)
        table = "claims" if seeds == known_seeds else DEFAULT_CLAIMS
        known = reference.row(table, number=number, corpus=corpus)
        if not known or seeds not in (known_seeds, set(sorted(known_seeds)[:1])):
            yield Outcome(subject, 0, [], "the reference has no verdict from this corpus and seeds")
        elif _said(claim) == _said(known):
            yield Outcome(subject, 1, [], claim["finding"])
        else:
            difference = " against ".join(f"{_said(c)} at {measured(c)}" for c in (claim, known))
            yield Outcome(subject, 1, [difference], borderline=_borderline(claim, known))


def _said(claim: Row) -> str:
    return f"{claim['verdict']} ({claim['finding']})"


def _borderline(claim: Row, known: Row) -> bool:
    """Whether the interval moved, but by little. Opposite verdicts are never borderline."""
    moved = max(abs(claim[end] - known[end]) for end in ("low", "high"))
    border = _BORDER_OF_A_SHARE if claim["threshold"] == 0.5 else _BORDER
    opposite = {claim["verdict"], known["verdict"]} == {"holds", "does not hold"}
    return bool(0 < moved <= border) and not opposite
