# Word2vec with tf-idf (Lilleberg, Zhu and Zhang): vectors, then SVMs on sets of categories.
from wordsmooth.studies.word2vec.category_sets import GridSettings, plan_sets, set_name
from wordsmooth.wiring import paths
from wordsmooth.wiring.config import seeded
from wordsmooth.wiring.inputs import contents
from wordsmooth.wiring.resources import needs
from wordsmooth.wiring.stages import stage

WORD2VEC = config["word2vec"]


def set_grid(wildcards):
    """The larger grid is for a corpus that only the full run has."""
    size = "grid" if wildcards.corpus in config["studies"]["word2vec"] else "full_grid"
    return seeded(
        config, {key: WORD2VEC[key] for key in ("pair", "topic_separator")} | WORD2VEC[size]
    )


def set_files(wildcards):
    categories = contents(checkpoints, wildcards.corpus)["categories"]
    plan = plan_sets(categories, GridSettings(**set_grid(wildcards)))
    names = list(dict.fromkeys(set_name(planned.categories, categories) for planned in plan))
    return expand(paths.SET_SCORES, corpus=wildcards.corpus, members=names)


rule post_tokens:
    """Split every text into words."""
    input:
        corpus=paths.CORPUS,
    output:
        out=paths.POST_TOKENS,
    log:
        paths.log("post_tokens"),
    benchmark:
        paths.timing("post_tokens")
    priority: 1
    resources:
        **needs(megabytes=80, minutes=0.1),
    params:
        **stage(
            "studies.word2vec.stages.post_tokens",
            lambda w: dict(as_paper=w.corpus not in config["corpora"]),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule post_vectors:
    """Train word2vec on the training part."""
    input:
        tokens=paths.POST_TOKENS,
    output:
        out=paths.POST_VECTORS,
    log:
        paths.log("post_vectors"),
    benchmark:
        paths.timing("post_vectors")
    priority: 1
    resources:
        **needs(megabytes=80, minutes=0.5),
    params:
        **stage(
            "studies.word2vec.stages.post_vectors",
            lambda w: dict(settings=seeded(config, WORD2VEC["vectors"])),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule set_scores:
    """Score every technique on one set of categories. The largest sets go first."""
    input:
        tokens=paths.POST_TOKENS,
        vectors=paths.POST_VECTORS,
        categories=paths.CATEGORIES,
    output:
        out=paths.SET_SCORES,
    log:
        paths.log("set_scores", "{members}"),
    benchmark:
        paths.timing("set_scores", "{members}")
    priority: lambda wildcards: int(wildcards.members, 16).bit_count() // 8
    resources:
        **needs(megabytes=50, minutes=0.5),
    params:
        **stage(
            "studies.word2vec.stages.set_scores",
            lambda w: dict(
                name=w.members,
                settings=seeded(
                    config, {key: WORD2VEC[key] for key in ("weighting", "C", "vector_weights")}
                ),
            ),
        ),
    shell:
        "{params.command} 2> {log:q}"


rule technique_tables:
    """Write the paper's Table 1, and compare the techniques over all sets."""
    input:
        scores=set_files,
        categories=paths.CATEGORIES,
    output:
        **paths.TECHNIQUE_TABLES.by_name,
    log:
        paths.log("technique_tables"),
    benchmark:
        paths.timing("technique_tables")
    resources:
        **needs(),
    params:
        **stage("studies.word2vec.stages.technique_tables", lambda w: dict(grid=set_grid(w))),
    shell:
        "{params.command} 2> {log:q}"


rule technique_plots:
    """Draw accuracy against the number of categories: the paper's Figures 1 and 2."""
    input:
        across=paths.TECHNIQUE_TABLES.table("different_topics"),
        within=paths.TECHNIQUE_TABLES.table("same_topic"),
    output:
        **paths.TECHNIQUE_PLOTS.by_name,
    log:
        paths.log("technique_plots"),
    benchmark:
        paths.timing("technique_plots")
    resources:
        **needs(),
    params:
        **stage("studies.word2vec.stages.technique_plots", lambda w: dict(corpus=w.corpus)),
    shell:
        "{params.command} 2> {log:q}"
