"""The methods of the learning curves, and of the comparison on each corpus's own split."""

from wordsmooth.reporting.lines import BLACK, BLUE, GREEN, GREY, ORANGE, PINK, RED, SKY, Line
from wordsmooth.studies.method import Method

BASELINE = "none"

# fmt: off
METHODS = [
    Method(BASELINE, "nouns alone, if tagged", "words.replaced", Line(BLACK, "o", "--")),
    Method("paper", "the paper's smoothing", "words.replaced",
           Line(BLUE, "s"), "clusters", uses_labels=True),
    Method("pooled", "smoothing by one pooled word2vec", "words.replaced",
           Line(GREEN, "^"), "pooled_clusters"),
    Method("pretrained", "smoothing by pretrained vectors", "words.replaced",
           Line(ORANGE, "v"), "pretrained_clusters"),
    Method("stemming", "words replaced by their stems", "words.replaced", Line(GREEN, "<", ":"),
           "stem_classes"),
    Method("distributional", "distributional clusters", "words.replaced",
           Line(BLUE, "P", "-."), "distributional_classes", ("background_labels",),
           uses_labels=True),
    Method("added_vectors", "pooled vectors as features", "features.vectors", Line(RED, "D"),
           "pooled_vectors"),
    Method("background_labels", "also trained on the background", "words.with_background",
           Line(GREY, "", ":"), uses_labels=True),
    Method("hidden_topics", "LDA topics, in the manner of Phan et al.", "features.one_topic_set",
           reads="topics", uses_labels=True, slow=True),
    Method("multi_granularity", "chosen topic sets, in the manner of Chen et al.",
           "features.two_topic_sets", reads="topics_at_every_count", uses_labels=True, slow=True),
    Method("all_words", "the same SVM on all words", "words.all_words", Line(SKY, "X", "--"),
           "all_words"),
    Method("classifier", "our classifier, on all words", "classifier.predict",
           Line(PINK, "*"), "texts", rivals=("all_words",), slow=True),
]
# fmt: on

# The topic methods choose on the background's labels, which the learning curves ration.
ON_CURVES = [m for m in METHODS if m.name not in ("hidden_topics", "multi_granularity")]
# The comparison trains on the background anyway, so there `none` is `background_labels`; and
# `pretrained` is a control.
COMPARED = [m for m in METHODS if m.name not in ("background_labels", "pretrained")]
