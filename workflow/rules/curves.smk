# When does smoothing pay? Each variant at each number of labelled texts.
from wordsmooth.studies.curves.variants import VARIANTS
from wordsmooth.wiring import paths
from wordsmooth.wiring.config import seeded
from wordsmooth.wiring.resources import needs, threads_for
from wordsmooth.wiring.setups import DEFAULT, focus
from wordsmooth.wiring.stages import stage

CURVES = {variant.name: variant for variant in VARIANTS}
ON_TEXTS = [variant.name for variant in VARIANTS if variant.reads == "texts"]


def learned(wildcards):
    """The file that the variant reads beside the tokens."""
    files = {
        "clusters": paths.CLUSTERS,
        "pooled_clusters": paths.POOLED_CLUSTERS,
        "pooled_vectors": paths.POOLED_VECTORS,
        "texts": paths.CORPUS,
    }
    reads = CURVES[wildcards.variant].reads
    return files[reads].format(**wildcards, **focus(config), setup=DEFAULT) if reads else []


def curve_options(wildcards):
    variant = CURVES[wildcards.variant]
    return dict(
        variant=variant.name,
        method=variant.method,
        l=focus(config)["l"] if variant.reads == "clusters" else None,
        sizes=config["learning_curves"]["sizes"],
        svm=None if variant.name in ON_TEXTS else seeded(config, config["smoothing"]["svm"]),
        seed=config["seed"],
    )


rule curve:
    """Score one SVM variant at each number of labelled texts."""
    input:
        tokens=paths.TOKENS,
        folds=paths.FOLDS,
        learned=learned,
    output:
        out=paths.CURVE,
    log:
        paths.log("curve", "{variant}"),
    benchmark:
        paths.timing("curve", "{variant}")
    wildcard_constraints:
        variant=paths.one_of(name for name in CURVES if name not in ON_TEXTS),
    resources:
        **needs(megabytes=100, minutes=1),
    params:
        **stage(
            "studies.curves.stages.curve",
            curve_options,
            also=lambda w: [f"studies.curves.methods.{CURVES[w.variant].method}"],
        ),
    shell:
        "{params.command} 2> {log:q}"


rule classifier_curve:
    """Score the classifier on the same samples."""
    input:
        tokens=paths.TOKENS,
        folds=paths.FOLDS,
        learned=learned,
    output:
        out=paths.CURVE,
    log:
        paths.log("classifier_curve", "{variant}"),
    benchmark:
        paths.timing("classifier_curve", "{variant}")
    wildcard_constraints:
        variant=paths.one_of(ON_TEXTS),
    priority: 1
    threads: threads_for(megabytes_each=20)
    resources:
        **needs(megabytes=200, minutes=3),
    params:
        **stage(
            "studies.curves.stages.curve",
            curve_options,
            also=lambda w: [f"studies.curves.methods.{CURVES[w.variant].method}"],
        ),
    shell:
        "{params.command} 2> {log:q}"


rule curve_table:
    """Gather the learning curves, with each one's gain over no smoothing."""
    input:
        curves=expand(paths.CURVE, variant=list(CURVES), allow_missing=True),
        folds=paths.FOLDS,
    output:
        out=paths.CURVE_TABLE.files,
    log:
        paths.log("curve_table"),
    benchmark:
        paths.timing("curve_table")
    resources:
        **needs(),
    params:
        **stage("studies.curves.stages.curve_table"),
    shell:
        "{params.command} 2> {log:q}"


rule curve_plot:
    """Draw the learning curves."""
    input:
        table=paths.CURVE_TABLE.table("curves"),
    output:
        out=paths.CURVE_PLOT.files,
    log:
        paths.log("curve_plot"),
    benchmark:
        paths.timing("curve_plot")
    resources:
        **needs(),
    params:
        **stage("studies.curves.stages.curve_plot", lambda w: dict(corpus=w.corpus)),
    shell:
        "{params.command} 2> {log:q}"
