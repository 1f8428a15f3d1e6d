"""The smoothing study's variants. Its jobs, table rows and plot lines follow from this list."""

from dataclasses import dataclass
from typing import Literal

from wordsmooth.reporting.lines import BLACK, BLUE, GREEN, GREY, ORANGE, Line

BASELINE = "none"
BASELINE_AGAINST_THE_REST = "none_against_the_rest"
LEAKY_NOTE = "leaky is invalid: it smooths each text by its true category, so it uses the answer."


@dataclass(frozen=True)
class Variant:
    """`method` is a module of methods/, with a function `predict(task)`.

    A variant that reads `category` clusters runs at every θ and l, one that reads `pooled`
    clusters at every θ, and any other once. It is not `valid` if it uses the test labels.
    One that sets each class `against_the_rest` is compared with a baseline that does too.
    """

    name: str
    legend: str
    method: str
    line: Line = Line()
    clusters: Literal["category", "pooled"] | None = None
    valid: bool = True
    against_the_rest: bool = False


VARIANTS = [
    Variant(BASELINE, "no smoothing", "one_table", Line(BLACK, "", "--")),
    Variant("paper", "one merged table", "one_table", Line(BLUE, "o"), "category"),
    Variant(
        "per_category",
        "a table for each SVM",
        "table_per_svm",
        Line(ORANGE, "s"),
        "category",
        against_the_rest=True,
    ),
    Variant("pooled", "one word2vec, no labels", "one_table", Line(GREEN, "^"), "pooled"),
    Variant(
        "leaky",
        "invalid, uses the true label",
        "true_category",
        Line(GREY, "x", ":"),
        "category",
        valid=False,
    ),
]


@dataclass(frozen=True)
class Control:
    """A check on `paper`, at the θ in focus. `clusters` says which ones its `method` gets."""

    method: str
    clusters: Literal["spectral", "pairs", "pretrained"]


CONTROLS = {
    "shuffled": Control("shuffled", "spectral"),
    "pairs_only": Control("one_table", "pairs"),
    "pretrained": Control("one_table", "pretrained"),
}


def unsmoothed_methods(solver: str) -> dict[str, str]:
    """The method of each variant that reads no clusters.

    LibSVM votes between pairs of classes, so with it the baseline does not serve every variant.
    """
    methods = {variant.name: variant.method for variant in reading(None)}
    return methods | ({BASELINE_AGAINST_THE_REST: "table_per_svm"} if solver == "libsvm" else {})


def reading(clusters: str | None) -> list[Variant]:
    """The variants that read this kind of clusters."""
    return [variant for variant in VARIANTS if variant.clusters == clusters]
