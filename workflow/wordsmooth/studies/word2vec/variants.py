"""The paper's five techniques and ours."""

from wordsmooth.reporting.lines import BLACK, BLUE, GREEN, GREY, ORANGE, PINK, Line
from wordsmooth.studies.method import Method

BASELINE = "tfidf"

# fmt: off
METHODS = [
    Method("w2v_sum", "summed vectors", "techniques.summed", Line(PINK, "v")),
    Method("tfidf_all_words", "tf-idf with stop words", "techniques.tfidf_all_words",
           Line(GREY, ".", ":"), rivals=("w2v_sum",)),
    Method(BASELINE, "tf-idf (the baseline)", "techniques.tfidf", Line(BLACK, "o", "--")),
    Method("w2v_weighted", "weighted vectors", "techniques.weighted", Line(ORANGE, "^"),
           rivals=("w2v_sum",)),
    Method("combined", "the paper's combination", "techniques.combined", Line(BLUE, "s"),
           rivals=("w2v_weighted", "tfidf_all_words")),
    Method("combined_scaled", "our scaled combination", "techniques.combined_scaled",
           Line(GREEN, "D"), rivals=("combined",)),
]
# fmt: on

COMPARED = [(m.name, rival) for m in METHODS for rival in (BASELINE, *m.rivals) if rival != m.name]

PAPERS_TABLE_1 = {
    "w2v_sum": 0.841892,
    "tfidf_all_words": 0.894595,
    "tfidf": 0.881081,
    "w2v_weighted": 0.895946,
    "combined": 0.897297,
}
