"""The paper's five techniques and ours. The table rows and plot lines follow from this list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from wordsmooth.reporting.lines import BLACK, BLUE, GREEN, GREY, ORANGE, PINK, Line

if TYPE_CHECKING:
    from wordsmooth.studies.word2vec.protocol import Features


@dataclass(frozen=True)
class Technique:
    """`features` picks its matrix. `papers_score` is its accuracy in the paper's Table 1.

    The dual solver is the faster on rows of unit length, and does not converge on `unscaled` ones.
    """

    name: str
    legend: str
    features: Callable[["Features"], Any]
    line: Line = Line()
    papers_score: float | None = None
    unscaled: bool = False


# fmt: off
TECHNIQUES = [
    Technique("w2v_sum", "summed vectors", lambda f: f.summed,
              Line(PINK, "v"), 0.841892, unscaled=True),
    Technique("tfidf_all_words", "with stop words", lambda f: f.tfidf_all_words,
              Line(GREY, ".", ":"), 0.894595),
    Technique("tfidf", "no stop words (the baseline)", lambda f: f.tfidf,
              Line(BLACK, "o", "--"), 0.881081),
    Technique("w2v_weighted", "weighted by tf-idf", lambda f: f.weighted,
              Line(ORANGE, "^"), 0.895946, unscaled=True),
    Technique("combined", "the paper's combination", lambda f: f.beside_tfidf(f.weighted),
              Line(BLUE, "s"), 0.897297, unscaled=True),
    Technique("combined_scaled", "ours", lambda f: f.beside_tfidf(f.vector_weight * f.unit),
              Line(GREEN, "D")),
]
# fmt: on
