# Word smoothing (Fukumoto and Suzuki): vectors, clusters, SVMs, then the tables.
from wordsmooth.corpora.sources import WHOLE_TEXTS
from wordsmooth.smoothing.groups import group_names
from wordsmooth.studies.smoothing.variants import reading
from wordsmooth.wiring import paths
from wordsmooth.wiring.config import seeded
from wordsmooth.wiring.inputs import contents, tagger_of, tagger_paths
from wordsmooth.wiring.resources import needs
from wordsmooth.wiring.setups import DEFAULT, focus, grid_paths, owner, sensitivity_paths, setups
from wordsmooth.wiring.stages import stage

SMOOTHING = config["smoothing"]
SETUPS = setups(config)


def group_files(pattern, wildcards):
    """One file for each group of categories in the wildcards' setup."""
    categories = contents(checkpoints, wildcards.corpus)["categories"]
    groups = group_names(categories, SETUPS[wildcards.setup]["parent_separator"])
    setup = owner(config, wildcards.setup, "vectors")
    return expand(pattern, corpus=wildcards.corpus, setup=setup, group=range(len(groups)))


def cluster_options(wildcards):
    setup = SETUPS[wildcards.setup]
    settings = {
        "theta": float(wildcards.theta),
        "k": setup["k"],
        "sigma": setup["sigma"],
        "l": sorted({*SMOOTHING["l"], SMOOTHING["focus"]["l"]}),
    }
    return dict(separator=setup["parent_separator"], settings=seeded(config, settings))


def methods(clusters, only=None):
    """The method of each variant that reads this kind of clusters."""
    return {v.name: v.method for v in reading(clusters) if only in (None, v.name)}


def method_modules(clusters, only=None):
    return [f"studies.smoothing.methods.{method}" for method in methods(clusters, only).values()]


rule vectors:
    """Train word2vec on one category's background texts."""
    input:
        tokens=paths.TOKENS,
        categories=paths.CATEGORIES,
    output:
        out=paths.VECTORS,
        neighbours=paths.NEIGHBOURS,
    log:
        paths.log("vectors", "{setup}_{group}"),
    benchmark:
        paths.timing("vectors", "{setup}_{group}")
    resources:
        **needs(megabytes=80, minutes=1),
    params:
        **stage(
            "studies.smoothing.stages.vectors",
            lambda w: dict(
                group=int(w.group),
                separator=SETUPS[w.setup]["parent_separator"],
                settings=seeded(config, SETUPS[w.setup]["word2vec"]),
            ),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule clusters:
    """Cluster each category's reciprocal neighbours at one θ, for every l."""
    input:
        vectors=lambda w: group_files(paths.VECTORS, w),
        neighbours=lambda w: group_files(paths.NEIGHBOURS, w),
        categories=paths.CATEGORIES,
    output:
        out=paths.CLUSTERS,
    log:
        paths.log("clusters", "{setup}_{theta}"),
    benchmark:
        paths.timing("clusters", "{setup}_{theta}")
    resources:
        **needs(megabytes=10, minutes=0.1),
    params:
        **stage("studies.smoothing.stages.clusters", cluster_options),
    shell:
        "{params.command} 2> {log:q}"


rule scores:
    """Cross-validate the variants that use those clusters, at one θ and l."""
    input:
        tokens=paths.TOKENS,
        folds=paths.FOLDS,
        clusters=lambda w: paths.CLUSTERS.format(
            corpus=w.corpus, setup=owner(config, w.setup, "clusters"), theta=w.theta
        ),
    output:
        out=expand(paths.SCORES, variant=list(methods("category")), allow_missing=True),
    log:
        paths.log("scores", "{setup}_{theta}_{l}"),
    benchmark:
        paths.timing("scores", "{setup}_{theta}_{l}")
    resources:
        **needs(megabytes=60, minutes=4),
    params:
        **stage(
            "studies.smoothing.stages.scores",
            lambda w: dict(
                methods=methods("category"),
                theta=float(w.theta),
                l=float(w.l),
                svm=seeded(config, SETUPS[w.setup]["svm"]),
            ),
            also=lambda w: method_modules("category"),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule unsmoothed_scores:
    """Cross-validate a variant that uses no clusters."""
    input:
        tokens=paths.TOKENS,
        folds=paths.FOLDS,
    output:
        out=paths.UNSMOOTHED_SCORES,
    log:
        paths.log("unsmoothed_scores", "{setup}_{variant}"),
    benchmark:
        paths.timing("unsmoothed_scores", "{setup}_{variant}")
    resources:
        **needs(megabytes=60, minutes=4),
    params:
        **stage(
            "studies.smoothing.stages.scores",
            lambda w: dict(
                methods=methods(None, w.variant), svm=seeded(config, SETUPS[w.setup]["svm"])
            ),
            also=lambda w: method_modules(None, w.variant),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule pooled_vectors:
    """Train one word2vec on the whole background, without its labels."""
    input:
        tokens=paths.TOKENS,
        categories=paths.CATEGORIES,
    output:
        out=paths.POOLED_VECTORS,
        neighbours=paths.POOLED_NEIGHBOURS,
    log:
        paths.log("pooled_vectors"),
    benchmark:
        paths.timing("pooled_vectors")
    priority: 1
    resources:
        **needs(megabytes=80, minutes=1),
    params:
        **stage(
            "studies.smoothing.stages.vectors",
            lambda w: dict(
                group=None, separator=None, settings=seeded(config, SMOOTHING["word2vec"])
            ),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule pooled_clusters:
    """Join the pooled model's reciprocal neighbours into clusters at one θ."""
    input:
        vectors=paths.POOLED_VECTORS,
        neighbours=paths.POOLED_NEIGHBOURS,
    output:
        out=paths.POOLED_CLUSTERS,
    log:
        paths.log("pooled_clusters", "{theta}"),
    benchmark:
        paths.timing("pooled_clusters", "{theta}")
    resources:
        **needs(),
    params:
        **stage(
            "studies.smoothing.stages.pooled_clusters",
            lambda w: dict(
                settings=seeded(config, {"theta": float(w.theta), "k": SMOOTHING["pooled_k"]})
            ),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule pooled_scores:
    """Cross-validate a variant that uses the pooled clusters, at one θ."""
    input:
        tokens=paths.TOKENS,
        folds=paths.FOLDS,
        clusters=paths.POOLED_CLUSTERS,
    output:
        out=paths.POOLED_SCORES,
    log:
        paths.log("pooled_scores", "{theta}_{variant}"),
    benchmark:
        paths.timing("pooled_scores", "{theta}_{variant}")
    resources:
        **needs(megabytes=60, minutes=4),
    params:
        **stage(
            "studies.smoothing.stages.scores",
            lambda w: dict(
                methods=methods("pooled", w.variant),
                theta=float(w.theta),
                svm=seeded(config, SMOOTHING["svm"]),
            ),
            also=lambda w: method_modules("pooled", w.variant),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule inventory_tables:
    """Count the texts and the clusters: the paper's Tables 1 to 3."""
    input:
        texts=paths.CORPUS,
        tokens=paths.TOKENS,
        found=expand(
            paths.CLUSTERS, setup=DEFAULT, theta=focus(config)["theta"], allow_missing=True
        ),
    output:
        **paths.INVENTORY_TABLES.by_name,
    log:
        paths.log("inventory_tables"),
    benchmark:
        paths.timing("inventory_tables")
    resources:
        **needs(megabytes=20, minutes=0.05),
    params:
        **stage("studies.smoothing.stages.inventory_tables", lambda w: dict(**focus(config))),
    shell:
        "{params.command} 2> {log:q}"


rule score_tables:
    """Choose θ and l, and compare the variants: the summary and the paper's Table 4."""
    input:
        scores=lambda w: grid_paths(config, w.corpus),
        folds=paths.FOLDS,
    output:
        **paths.SCORE_TABLES.by_name,
    log:
        paths.log("score_tables"),
    benchmark:
        paths.timing("score_tables")
    resources:
        **needs(),
    params:
        **stage("studies.smoothing.stages.score_tables"),
    shell:
        "{params.command} 2> {log:q}"


rule theta_plot:
    """Draw macro-F against θ: the paper's Figure 1."""
    input:
        table=paths.SCORE_TABLES.table("theta"),
    output:
        out=paths.THETA_PLOT.files,
    log:
        paths.log("theta_plot"),
    benchmark:
        paths.timing("theta_plot")
    resources:
        **needs(),
    params:
        **stage("studies.smoothing.stages.theta_plot", lambda w: dict(corpus=w.corpus)),
    shell:
        "{params.command} 2> {log:q}"


rule sensitivity_table:
    """Compare the named overrides of the settings."""
    input:
        scores=lambda w: [file for _, file in sensitivity_paths(config, w.corpus)],
        folds=paths.FOLDS,
    output:
        out=paths.SENSITIVITY_TABLE.files,
    log:
        paths.log("sensitivity_table"),
    benchmark:
        paths.timing("sensitivity_table")
    resources:
        **needs(),
    params:
        **stage(
            "studies.smoothing.stages.sensitivity_table",
            lambda w: dict(
                overrides=[name for name, _ in sensitivity_paths(config, w.corpus)],
                **focus(config),
            ),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule overlap:
    """Measure how many nouns two samples of texts share."""
    input:
        lambda w: tagger_paths(config, w.corpus),
        short=paths.CORPUS,
        whole=lambda w: paths.CORPUS.format(corpus=WHOLE_TEXTS[w.corpus]),
    output:
        out=paths.OVERLAP,
    log:
        paths.log("overlap", "{repeat}"),
    benchmark:
        paths.timing("overlap", "{repeat}")
    resources:
        **needs(),
    params:
        **stage(
            "studies.smoothing.stages.overlap",
            lambda w: dict(
                tagger=tagger_of(config, w.corpus),
                settings=seeded(
                    config,
                    {"sample_size": config["overlap"]["sample_size"], "repeat": int(w.repeat)},
                ),
            ),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule overlap_table:
    """Gather the repeats of the noun overlap."""
    input:
        repeats=expand(
            paths.OVERLAP, repeat=range(config["overlap"]["repeats"]), allow_missing=True
        ),
    output:
        out=paths.OVERLAP_TABLE.files,
    log:
        paths.log("overlap_table"),
    benchmark:
        paths.timing("overlap_table")
    resources:
        **needs(),
    params:
        **stage("studies.smoothing.stages.overlap_table"),
    shell:
        "{params.command} 2> {log:q}"
