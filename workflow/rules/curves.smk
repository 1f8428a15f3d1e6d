# When does smoothing pay? Each method at each number of labels, and on the corpus's own split.
from wordsmooth.studies.curves.variants import VARIANTS
from wordsmooth.wiring import paths
from wordsmooth.wiring.captions import reported
from wordsmooth.wiring.config import seeded
from wordsmooth.wiring.resources import needs, threads_for
from wordsmooth.wiring.setups import DEFAULT, focus
from wordsmooth.wiring.stages import CONDA_ENVIRONMENT, stage
from wordsmooth.wiring.targets import is_full, seeds

METHODS = {variant.name: variant for variant in VARIANTS}
ON_TEXTS = [variant.name for variant in VARIANTS if variant.reads == "texts"]
COMPARED = [variant.name for variant in VARIANTS if variant.compared]
CURVES = [
    variant.name
    for variant in VARIANTS
    if variant.line
    and (variant.reads != "pretrained_clusters" or "pretrained" in config["smoothing"]["controls"])
]


def curve_seeds():
    return seeds(config, is_full(workflow, rules))


def learned(wildcards):
    """The files that the variant reads beside the tokens."""
    reads, comparison = METHODS[wildcards.variant].reads, config["comparison"]
    patterns = {
        "clusters": paths.CLUSTERS,
        "pooled_clusters": paths.POOLED_CLUSTERS,
        "pretrained_clusters": paths.PRETRAINED_CLUSTERS,
        "pooled_vectors": paths.POOLED_VECTORS,
        "topics": paths.TOPICS,
        "topics_at_every_count": paths.TOPICS,
        "texts": paths.CORPUS,
    }
    every = reads == "topics_at_every_count"
    counts = comparison["topic_counts"] if every else [comparison["hidden_topics"]]
    place = dict(wildcards, **focus(config), setup=DEFAULT)
    return [patterns[reads].format(**place, topics=count) for count in counts if reads]


def method_settings(wildcards):
    variant = METHODS[wildcards.variant]
    settings = dict(
        variant=variant.name,
        method=variant.method,
        l=focus(config)["l"] if variant.reads == "clusters" else None,
        svm=None if variant.name in ON_TEXTS else seeded(wildcards, config["smoothing"]["svm"]),
    )
    return seeded(wildcards, settings)


rule curve:
    """Score one SVM method at each number of labelled texts."""
    input:
        tokens=paths.TOKENS,
        parts=paths.PARTS,
        folds=paths.FOLDS,
        learned=learned,
    output:
        out=paths.CURVE,
    log:
        paths.log("curve", "{seed}_{variant}"),
    benchmark:
        paths.timing("curve", "{seed}_{variant}")
    wildcard_constraints:
        variant=paths.one_of(name for name in METHODS if name not in ON_TEXTS),
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(megabytes=100, minutes=0.5),
    params:
        **stage(
            "studies.curves.stages.curve",
            lambda w: dict(settings=method_settings(w), **config["learning_curves"]),
            also=lambda w: [f"studies.curves.methods.{METHODS[w.variant].method}"],
        ),
    shell:
        "{params.command} 2> {log:q}"


rule classifier_curve:
    """Score the classifier on the same samples."""
    input:
        tokens=paths.TOKENS,
        parts=paths.PARTS,
        folds=paths.FOLDS,
        learned=learned,
    output:
        out=paths.CURVE,
    log:
        paths.log("classifier_curve", "{seed}_{variant}"),
    benchmark:
        paths.timing("classifier_curve", "{seed}_{variant}")
    wildcard_constraints:
        variant=paths.one_of(ON_TEXTS),
    priority: 1
    conda:
        CONDA_ENVIRONMENT
    threads: threads_for(megabytes_each=40)
    resources:
        **needs(megabytes=150, minutes=2),
    params:
        **stage(
            "studies.curves.stages.curve",
            lambda w: dict(settings=method_settings(w), **config["learning_curves"]),
            also=lambda w: [f"studies.curves.methods.{METHODS[w.variant].method}"],
        ),
    shell:
        "{params.command} 2> {log:q}"


rule curve_table:
    """Gather the learning curves, with each one's gain over no smoothing."""
    input:
        scores=lambda w: expand(paths.CURVE, **w, seed=curve_seeds(), variant=CURVES),
        folds=lambda w: expand(paths.FOLDS, corpus=w.corpus, seed=curve_seeds()),
    output:
        **reported(paths.CURVE_TABLE),
    log:
        paths.log("curve_table"),
    benchmark:
        paths.timing("curve_table")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(megabytes=3),
    params:
        **stage("studies.curves.stages.curve_table", lambda w: dict(seeds=curve_seeds())),
    shell:
        "{params.command} 2> {log:q}"


rule curve_plot:
    """Draw the learning curves."""
    input:
        table=paths.CURVE_TABLE.table("curves"),
    output:
        out=reported(paths.CURVE_PLOT)["curves"],
    log:
        paths.log("curve_plot"),
    benchmark:
        paths.timing("curve_plot")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage("studies.curves.stages.curve_plot", lambda w: dict(corpus=w.corpus)),
    shell:
        "{params.command} 2> {log:q}"


use rule curve_plot as curve_plot_pdf with:
    output:
        out=list(paths.CURVE_PLOT.for_paper.values()),
    log:
        paths.log("curve_plot_pdf"),
    benchmark:
        paths.timing("curve_plot_pdf")


rule topics:
    """Fit LDA with one number of topics to the background."""
    input:
        tokens=paths.TOKENS,
        parts=paths.PARTS,
    output:
        out=paths.TOPICS,
    log:
        paths.log("topics", "{seed}_{topics}"),
    benchmark:
        paths.timing("topics", "{seed}_{topics}")
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(megabytes=60, minutes=0.5),
    params:
        **stage(
            "studies.curves.stages.topics", lambda w: dict(topics=int(w.topics), seed=int(w.seed))
        ),
    shell:
        "{params.command} 2> {log:q}"


rule own_split:
    """Score one SVM method on the corpus's own split."""
    input:
        tokens=paths.TOKENS,
        parts=paths.PARTS,
        learned=learned,
    output:
        out=paths.OWN_SPLIT,
    log:
        paths.log("own_split", "{seed}_{variant}"),
    benchmark:
        paths.timing("own_split", "{seed}_{variant}")
    wildcard_constraints:
        variant=paths.one_of(name for name in METHODS if name not in ON_TEXTS),
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(megabytes=60, minutes=0.2),
    params:
        **stage(
            "studies.curves.stages.own_split",
            lambda w: dict(settings=method_settings(w)),
            also=lambda w: [f"studies.curves.methods.{METHODS[w.variant].method}"],
        ),
    shell:
        "{params.command} 2> {log:q}"


rule classifier_own_split:
    """Score the classifier on the corpus's own split."""
    input:
        tokens=paths.TOKENS,
        parts=paths.PARTS,
        learned=learned,
    output:
        out=paths.OWN_SPLIT,
    log:
        paths.log("classifier_own_split", "{seed}_{variant}"),
    benchmark:
        paths.timing("classifier_own_split", "{seed}_{variant}")
    wildcard_constraints:
        variant=paths.one_of(ON_TEXTS),
    priority: 1
    conda:
        CONDA_ENVIRONMENT
    threads: threads_for(megabytes_each=40)
    resources:
        **needs(megabytes=150, minutes=2),
    params:
        **stage(
            "studies.curves.stages.own_split",
            lambda w: dict(settings=method_settings(w)),
            also=lambda w: [f"studies.curves.methods.{METHODS[w.variant].method}"],
        ),
    shell:
        "{params.command} 2> {log:q}"


rule comparison_table:
    """Compare the methods, with each one's gain over words alone."""
    input:
        scores=lambda w: expand(paths.OWN_SPLIT, **w, seed=curve_seeds(), variant=COMPARED),
    output:
        **reported(paths.COMPARISON_TABLES),
    log:
        paths.log("comparison_table"),
    benchmark:
        paths.timing("comparison_table")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage("studies.curves.stages.comparison_table", lambda w: dict(seeds=curve_seeds())),
    shell:
        "{params.command} 2> {log:q}"
