"""The paper's five techniques and ours. The table rows and plot lines follow from this list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wordsmooth.reporting.lines import BLACK, BLUE, GREEN, GREY, ORANGE, PINK, Line

if TYPE_CHECKING:
    from wordsmooth.studies.word2vec.protocol import Features


@dataclass(frozen=True)
class Technique:
    """`words` and `vectors` pick its two blocks of features. It may have only one.

    `papers_score` is its accuracy in the paper's Table 1. `unscaled` vectors need Newton's method.
    """

    name: str
    legend: str
    line: Line = Line()
    papers_score: float | None = None
    words: Callable[["Features"], Any] | None = None
    vectors: Callable[["Features"], Any] | None = None
    unscaled: bool = False


# fmt: off
TECHNIQUES = [
    Technique("w2v_sum", "summed vectors", Line(PINK, "v"), 0.841892,
              vectors=lambda f: f.summed, unscaled=True),
    Technique("tfidf_all_words", "with stop words", Line(GREY, ".", ":"), 0.894595,
              words=lambda f: f.tfidf_all_words),
    Technique("tfidf", "no stop words (the baseline)", Line(BLACK, "o", "--"), 0.881081,
              words=lambda f: f.tfidf),
    Technique("w2v_weighted", "weighted by tf-idf", Line(ORANGE, "^"), 0.895946,
              vectors=lambda f: f.weighted, unscaled=True),
    Technique("combined", "the paper's combination", Line(BLUE, "s"), 0.897297,
              words=lambda f: f.tfidf, vectors=lambda f: f.weighted, unscaled=True),
    Technique("combined_scaled", "ours", Line(GREEN, "D"),
              words=lambda f: f.tfidf, vectors=lambda f: f.vector_weight * f.unit),
]
# fmt: on
