# Word smoothing (Fukumoto and Suzuki): vectors, clusters, SVMs, then the tables.
from wordsmooth.corpora.sources import WHOLE_TEXTS
from wordsmooth.smoothing.groups import group_names
from wordsmooth.studies.smoothing.variants import CONTROLS, reading, unsmoothed_methods
from wordsmooth.wiring import paths
from wordsmooth.wiring.captions import reported
from wordsmooth.wiring.config import seeded
from wordsmooth.wiring.inputs import contents, tagger_of, tagger_paths
from wordsmooth.wiring.resources import needs
from wordsmooth.wiring.setups import DEFAULT, focus, focus_paths, grid_paths, owner, setups
from wordsmooth.wiring.stages import CONDA_ENVIRONMENT, stage
from wordsmooth.wiring.targets import is_full, seeds

SMOOTHING = config["smoothing"]
SETUPS = setups(SMOOTHING, config["sensitivity"])


def smoothing_seeds():
    return seeds(config, is_full(workflow, rules))


def each_seeds_folds(wildcards):
    return expand(paths.FOLDS, corpus=wildcards.corpus, seed=smoothing_seeds())


def group_files(pattern, wildcards):
    """One file for each group of categories in the wildcards' setup."""
    categories = contents(checkpoints, wildcards.corpus)["categories"]
    groups = group_names(categories, SETUPS[wildcards.setup]["parent_separator"])
    place = dict(wildcards, setup=owner(SETUPS, wildcards.setup, "vectors"))
    return [pattern.format(**place, group=group) for group in range(len(groups))]


def cluster_options(wildcards):
    setup = SETUPS[wildcards.setup]
    settings = {
        "theta": float(wildcards.theta),
        "k": setup["k"],
        "sigma": setup["sigma"],
        "l": sorted({*SMOOTHING["l"], SMOOTHING["focus"]["l"]}),
    }
    return dict(separator=setup["parent_separator"], settings=seeded(wildcards, settings))


def methods(clusters, only=None):
    """The method of each variant that reads this kind of clusters."""
    return {v.name: v.method for v in reading(clusters) if only in (None, v.name)}


def unsmoothed_method(wildcards):
    solver = SETUPS[wildcards.setup]["svm"]["solver"]
    return {wildcards.variant: unsmoothed_methods(solver)[wildcards.variant]}


def modules(by_variant):
    return [f"studies.smoothing.methods.{method}" for method in by_variant.values()]


def control_clusters(wildcards):
    pretrained = CONTROLS[wildcards.variant].clusters == "pretrained"
    pattern = paths.PRETRAINED_CLUSTERS if pretrained else paths.CLUSTERS
    return pattern.format(**wildcards, **focus(config), setup=DEFAULT)


def control_options(wildcards):
    control = CONTROLS[wildcards.variant]
    return dict(
        methods={wildcards.variant: control.method},
        theta=focus(config)["theta"],
        l=focus(config)["l"] if control.clusters == "spectral" else None,
        svm=seeded(wildcards, SMOOTHING["svm"]),
        validate=False,
    )


def control_files(wildcards):
    return [
        file
        for seed in smoothing_seeds()
        for file in focus_paths(config, wildcards.corpus, seed)
        + expand(paths.CONTROL_SCORES, **wildcards, seed=seed, variant=SMOOTHING["controls"])
    ]


def override_files(wildcards):
    """Each setup's name with each of its score files."""
    return [
        (setup, file)
        for setup in SETUPS
        for seed in smoothing_seeds()
        for file in focus_paths(config, wildcards.corpus, seed, setup)
    ]


rule vectors:
    """Train word2vec on one category's background texts."""
    input:
        tokens=paths.TOKENS,
        parts=paths.PARTS,
        pretrained=lambda w: (
            paths.PRETRAINED.format(**w) if SETUPS[w.setup]["use_pretrained"] else []
        ),
    output:
        out=paths.VECTORS,
        neighbours=paths.NEIGHBOURS,
    log:
        paths.log("vectors", "{seed}_{setup}_{group}"),
    benchmark:
        paths.timing("vectors", "{seed}_{setup}_{group}")
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(megabytes=40, minutes=0.5),
    params:
        **stage(
            "studies.smoothing.stages.vectors",
            lambda w: dict(
                group=int(w.group),
                separator=SETUPS[w.setup]["parent_separator"],
                settings=seeded(w, SETUPS[w.setup]["word2vec"]),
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
        paths.log("clusters", "{seed}_{setup}_{theta}"),
    benchmark:
        paths.timing("clusters", "{seed}_{setup}_{theta}")
    conda:
        CONDA_ENVIRONMENT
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
        parts=paths.PARTS,
        folds=paths.FOLDS,
        clusters=lambda w: paths.CLUSTERS.format(
            **dict(w, setup=owner(SETUPS, w.setup, "clusters"))
        ),
    output:
        out=expand(paths.SCORES, variant=list(methods("category")), allow_missing=True),
    log:
        paths.log("scores", "{seed}_{setup}_{theta}_{l}"),
    benchmark:
        paths.timing("scores", "{seed}_{setup}_{theta}_{l}")
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(megabytes=60, minutes=0.5),
    params:
        **stage(
            "studies.smoothing.stages.scores",
            lambda w: dict(
                methods=methods("category"),
                theta=float(w.theta),
                l=float(w.l),
                svm=seeded(w, SETUPS[w.setup]["svm"]),
                validate=w.setup == DEFAULT,
            ),
            also=lambda w: modules(methods("category")),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule unsmoothed_scores:
    """Cross-validate a variant that uses no clusters."""
    input:
        tokens=paths.TOKENS,
        parts=paths.PARTS,
        folds=paths.FOLDS,
    output:
        out=paths.UNSMOOTHED_SCORES,
    log:
        paths.log("unsmoothed_scores", "{seed}_{setup}_{variant}"),
    benchmark:
        paths.timing("unsmoothed_scores", "{seed}_{setup}_{variant}")
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(megabytes=60, minutes=0.5),
    params:
        **stage(
            "studies.smoothing.stages.scores",
            lambda w: dict(
                methods=unsmoothed_method(w), svm=seeded(w, SETUPS[w.setup]["svm"]), validate=False
            ),
            also=lambda w: modules(unsmoothed_method(w)),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule pooled_vectors:
    """Train one word2vec on the whole background, without its labels."""
    input:
        tokens=paths.TOKENS,
        parts=paths.PARTS,
    output:
        out=paths.POOLED_VECTORS,
        neighbours=paths.POOLED_NEIGHBOURS,
    log:
        paths.log("pooled_vectors", "{seed}"),
    benchmark:
        paths.timing("pooled_vectors", "{seed}")
    priority: 1
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(megabytes=40, minutes=1),
    params:
        **stage(
            "studies.smoothing.stages.vectors",
            lambda w: dict(settings=seeded(w, SMOOTHING["word2vec"])),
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
        paths.log("pooled_clusters", "{seed}_{theta}"),
    benchmark:
        paths.timing("pooled_clusters", "{seed}_{theta}")
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage(
            "studies.smoothing.stages.pooled_clusters",
            lambda w: dict(
                settings=seeded(w, {"theta": float(w.theta), "k": SMOOTHING["pooled_k"]})
            ),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule pooled_scores:
    """Cross-validate a variant that uses the pooled clusters, at one θ."""
    input:
        tokens=paths.TOKENS,
        parts=paths.PARTS,
        folds=paths.FOLDS,
        clusters=paths.POOLED_CLUSTERS,
    output:
        out=paths.POOLED_SCORES,
    log:
        paths.log("pooled_scores", "{seed}_{theta}_{variant}"),
    benchmark:
        paths.timing("pooled_scores", "{seed}_{theta}_{variant}")
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(megabytes=60, minutes=0.5),
    params:
        **stage(
            "studies.smoothing.stages.scores",
            lambda w: dict(
                methods=methods("pooled", w.variant),
                theta=float(w.theta),
                svm=seeded(w, SMOOTHING["svm"]),
            ),
            also=lambda w: modules(methods("pooled", w.variant)),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule pretrained_neighbours:
    """Find each word's nearest neighbours among the pretrained vectors."""
    input:
        vectors=paths.PRETRAINED,
    output:
        out=paths.PRETRAINED_NEIGHBOURS,
    log:
        paths.log("pretrained_neighbours"),
    benchmark:
        paths.timing("pretrained_neighbours")
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(minutes=0.1),
    params:
        **stage("studies.smoothing.stages.neighbours"),
    shell:
        "{params.command} 2> {log:q}"


rule pretrained_clusters:
    """Join those reciprocal neighbours into clusters at one θ."""
    input:
        vectors=paths.PRETRAINED,
        neighbours=paths.PRETRAINED_NEIGHBOURS,
    output:
        out=paths.PRETRAINED_CLUSTERS,
    log:
        paths.log("pretrained_clusters", "{seed}_{theta}"),
    benchmark:
        paths.timing("pretrained_clusters", "{seed}_{theta}")
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage(
            "studies.smoothing.stages.pooled_clusters",
            lambda w: dict(
                settings=seeded(w, {"theta": float(w.theta), "k": SMOOTHING["pooled_k"]})
            ),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule control_scores:
    """Cross-validate one control, at the θ and l in focus."""
    input:
        tokens=paths.TOKENS,
        parts=paths.PARTS,
        folds=paths.FOLDS,
        clusters=control_clusters,
    output:
        out=paths.CONTROL_SCORES,
    log:
        paths.log("control_scores", "{seed}_{variant}"),
    benchmark:
        paths.timing("control_scores", "{seed}_{variant}")
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(megabytes=60, minutes=0.5),
    params:
        **stage(
            "studies.smoothing.stages.scores",
            control_options,
            also=lambda w: modules(control_options(w)["methods"]),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule inventory_tables:
    """Count the texts and the clusters: the paper's Tables 1 to 3."""
    input:
        tokens=paths.TOKENS,
        parts=expand(paths.PARTS, seed=seeds(config)[0], allow_missing=True),
        found=expand(
            paths.CLUSTERS,
            seed=seeds(config)[0],
            setup=DEFAULT,
            theta=focus(config)["theta"],
            allow_missing=True,
        ),
    output:
        **reported(paths.INVENTORY_TABLES),
    log:
        paths.log("inventory_tables"),
    benchmark:
        paths.timing("inventory_tables")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage(
            "studies.smoothing.stages.inventory_tables",
            lambda w: dict(seed=seeds(config)[0], **focus(config)),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule score_tables:
    """Choose θ and l, and compare the variants: the summary and the paper's Table 4."""
    input:
        scores=lambda w: [
            f for seed in smoothing_seeds() for f in grid_paths(config, w.corpus, seed)
        ],
        folds=each_seeds_folds,
    output:
        **reported(paths.SCORE_TABLES),
    log:
        paths.log("score_tables"),
    benchmark:
        paths.timing("score_tables")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(megabytes=3),
    params:
        **stage("studies.smoothing.stages.score_tables", lambda w: dict(seeds=smoothing_seeds())),
    shell:
        "{params.command} 2> {log:q}"


rule theta_plot:
    """Draw macro-F against θ: the paper's Figure 1."""
    input:
        table=paths.SCORE_TABLES.table("theta"),
    output:
        out=reported(paths.THETA_PLOT)["theta"],
    log:
        paths.log("theta_plot"),
    benchmark:
        paths.timing("theta_plot")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage("studies.smoothing.stages.theta_plot", lambda w: dict(corpus=w.corpus)),
    shell:
        "{params.command} 2> {log:q}"


use rule theta_plot as theta_plot_pdf with:
    output:
        out=list(paths.THETA_PLOT.for_paper.values()),
    log:
        paths.log("theta_plot_pdf"),
    benchmark:
        paths.timing("theta_plot_pdf")


rule control_table:
    """Compare the controls with no smoothing and with the paper's."""
    input:
        scores=control_files,
        folds=each_seeds_folds,
    output:
        out=reported(paths.CONTROL_TABLE)["controls"],
    log:
        paths.log("control_table"),
    benchmark:
        paths.timing("control_table")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage(
            "studies.smoothing.stages.control_table",
            lambda w: dict(
                seeds=smoothing_seeds(), controls=SMOOTHING["controls"], **focus(config)
            ),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule sensitivity_table:
    """Compare the named overrides of the settings."""
    input:
        scores=lambda w: [file for _, file in override_files(w)],
        folds=each_seeds_folds,
    output:
        out=reported(paths.SENSITIVITY_TABLE)["sensitivity"],
    log:
        paths.log("sensitivity_table"),
    benchmark:
        paths.timing("sensitivity_table")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage(
            "studies.smoothing.stages.sensitivity_table",
            lambda w: dict(
                overrides=[name for name, _ in override_files(w)],
                seeds=smoothing_seeds(),
                **focus(config),
            ),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule overlap:
    """Measure how many nouns two samples of texts share."""
    input:
        folder=lambda w: tagger_paths(config, w.corpus),
        short=paths.CORPUS,
        whole=lambda w: paths.CORPUS.format(corpus=WHOLE_TEXTS[w.corpus]),
    output:
        out=paths.OVERLAP,
    log:
        paths.log("overlap", "{seed}_{repeat}"),
    benchmark:
        paths.timing("overlap", "{seed}_{repeat}")
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage(
            "studies.smoothing.stages.overlap",
            lambda w: dict(
                tagger=tagger_of(config, w.corpus),
                settings=seeded(
                    w, {"sample_size": config["overlap"]["sample_size"], "repeat": int(w.repeat)}
                ),
            ),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule overlap_table:
    """Gather the repeats of the noun overlap."""
    input:
        repeats=lambda w: expand(
            paths.OVERLAP,
            corpus=w.corpus,
            seed=smoothing_seeds(),
            repeat=range(config["overlap"]["repeats"]),
        ),
    output:
        out=reported(paths.OVERLAP_TABLE)["noun_overlap"],
    log:
        paths.log("overlap_table"),
    benchmark:
        paths.timing("overlap_table")
    localrule: True
    conda:
        CONDA_ENVIRONMENT
    resources:
        **needs(),
    params:
        **stage("studies.smoothing.stages.overlap_table"),
    shell:
        "{params.command} 2> {log:q}"
