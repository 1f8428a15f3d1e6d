"""The learning curves. Their jobs, table rows and plot lines follow from this list."""

from dataclasses import dataclass
from typing import Literal

from wordsmooth.reporting.lines import BLACK, BLUE, GREEN, GREY, PINK, RED, Line

BASELINE = "none"


@dataclass(frozen=True)
class Variant:
    """`method` is a module of methods/, with a function `prepare(sources)`.

    It `reads` what the smoothing study has learned, or the whole texts, beside the tokens.
    """

    name: str
    legend: str
    method: str
    line: Line = Line()
    reads: Literal["clusters", "pooled_clusters", "pooled_vectors", "texts"] | None = None


# fmt: off
VARIANTS = [
    Variant(BASELINE, "no smoothing", "replaced_words", Line(BLACK, "o", "--")),
    Variant("paper", "replaced words; uses the background's labels", "replaced_words",
            Line(BLUE, "s"), reads="clusters"),
    Variant("pooled", "replaced words", "replaced_words",
            Line(GREEN, "^"), reads="pooled_clusters"),
    Variant("added_vectors", "pooled vectors as features", "added_vectors",
            Line(RED, "D"), reads="pooled_vectors"),
    Variant("background_labels", "an SVM trained on those labels too", "background_labels",
            Line(GREY, "", ":")),
    Variant("classifier", "ShortTextClassifier, on all words", "classifier",
            Line(PINK, "*"), reads="texts"),
]
# fmt: on
