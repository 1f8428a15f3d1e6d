"""The smoothing study's methods.

One that reads the paper's clusters runs at every θ and l, one that reads other pairs at every θ,
and any other once. The controls run only at the setting in focus.
"""

from wordsmooth.reporting.lines import BLACK, BLUE, GREEN, GREY, ORANGE, PINK, RED, Line
from wordsmooth.studies.method import Method

BASELINE = "none"
LEAKY_NOTE = "leaky is invalid: it smooths each text by its true category, so it uses the answer."
PAPERS_BASELINE, PAPERS_GAIN, PAPERS_THETA = 0.409, 0.066, 0.65

# fmt: off
METHODS = [
    Method(BASELINE, "no smoothing", "tables.merged", Line(BLACK, "", "--")),
    Method("paper", "the paper's smoothing", "tables.merged", Line(BLUE, "o"), "clusters"),
    Method("per_category", "the same, a table for each SVM", "tables.per_category",
           Line(ORANGE, "s"), "clusters"),
    Method("pooled", "one pooled word2vec", "tables.merged", Line(GREEN, "^"),
           "pooled_clusters"),
    Method("stemming", "stemming", "tables.merged", Line(PINK, "", "-."), "stem_classes"),
    Method("distributional", "distributional clusters", "tables.merged", Line(RED, "", "-."),
           "distributional_classes"),
    Method("leaky", "invalid, uses the true label", "tables.true_category", Line(GREY, "x", ":"),
           "clusters", valid=False),
]

CONTROLS = [
    Method("shuffled", "random clusters", "tables.merged_at_random", reads="clusters"),
    Method("pairs_only", "no spectral step", "tables.merged", reads="pairs"),
    Method("pretrained", "good vectors", "tables.merged", reads="pretrained_clusters"),
]
# fmt: on

# LibSVM votes between pairs of classes, so under it `per_category` needs a baseline of its own.
AGAINST_THE_REST = Method("none_against_the_rest", "no smoothing", "tables.per_category")

BY_NAME = {method.name: method for method in [*METHODS, *CONTROLS, AGAINST_THE_REST]}
