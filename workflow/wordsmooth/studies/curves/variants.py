"""The methods of the learning curves and of the comparison.

Their jobs, table rows and plot lines follow from this list.
"""

from dataclasses import dataclass
from typing import Literal

from wordsmooth.reporting.lines import BLACK, BLUE, GREEN, GREY, ORANGE, PINK, RED, Line

BASELINE = "none"
Learned = Literal[
    "clusters",
    "pooled_clusters",
    "pretrained_clusters",
    "pooled_vectors",
    "topics",
    "topics_at_every_count",
    "texts",
]


@dataclass(frozen=True)
class Variant:
    """`method` is a module of methods/, with a function `prepare(sources)`.

    Beside the tokens it `reads` something that was learned earlier, or the whole texts. It is on
    the learning curves if it has a `line`, and in the comparison if it is `compared`.
    `uses_labels` says whether its features or training rows draw on the background's labels.
    """

    name: str
    legend: str
    method: str
    line: Line | None = Line()
    reads: Learned | None = None
    compared: bool = True
    uses_labels: bool = False


# fmt: off
VARIANTS = [
    Variant(BASELINE, "words alone", "replaced_words", Line(BLACK, "o", "--")),
    Variant("paper", "replaced words; uses the background's labels", "replaced_words",
            Line(BLUE, "s"), reads="clusters", uses_labels=True),
    Variant("pooled", "replaced words", "replaced_words",
            Line(GREEN, "^"), reads="pooled_clusters"),
    Variant("pretrained", "words replaced by pretrained vectors", "replaced_words",
            Line(ORANGE, "v"), reads="pretrained_clusters", compared=False),
    Variant("added_vectors", "pooled vectors as features", "added_vectors",
            Line(RED, "D"), reads="pooled_vectors"),
    Variant("background_labels", "an SVM on those labels too", "background_labels",
            Line(GREY, "", ":"), compared=False, uses_labels=True),
    Variant("hidden_topics", "LDA topics, in the manner of Phan et al.", "topics",
            line=None, reads="topics"),
    Variant("multi_granularity", "chosen topic sets, in the manner of Chen et al.", "topics",
            line=None, reads="topics_at_every_count", uses_labels=True),
    Variant("classifier", "ShortTextClassifier, on all words", "classifier",
            Line(PINK, "*"), reads="texts"),
]
# fmt: on
