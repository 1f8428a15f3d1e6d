from wordsmooth.studies.category_sets import GridSettings, category_sets, set_name

STUDY_2 = config["word2vec"]


def grid(wildcards):
    """The larger grid is for a corpus that only the full run has."""
    size = "grid" if wildcards.corpus in config["studies"]["word2vec"] else "full_grid"
    return seeded({key: STUDY_2[key] for key in ("pair", "topic_separator")} | STUDY_2[size])


def set_files(wildcards):
    categories = contents(wildcards)["categories"]
    plan = category_sets(categories, GridSettings(**grid(wildcards)))
    names = list(dict.fromkeys(set_name(planned.categories, categories) for planned in plan))
    return expand(CACHE + "/word2vec/sets/{members}.npz", corpus=wildcards.corpus, members=names)


rule post_tokens:
    input:
        CACHE + "/corpus.parquet",
    output:
        CACHE + "/word2vec/tokens.parquet",
    log:
        LOGS + "/post_tokens/job.log",
    benchmark:
        LOGS + "/post_tokens/job.tsv"
    priority: 1
    resources:
        **needs(megabytes=80, minutes=0.1),
    params:
        code=code_of("post_tokens"),
        options=lambda w: options(as_paper=w.corpus not in config["corpora"]),
    shell:
        "{STAGE} post_tokens {params.options} --corpus {input:q} --out {output:q} 2> {log:q}"


rule post_vectors:
    input:
        CACHE + "/word2vec/tokens.parquet",
    output:
        CACHE + "/word2vec/vectors.npz",
    log:
        LOGS + "/post_vectors/job.log",
    benchmark:
        LOGS + "/post_vectors/job.tsv"
    priority: 1
    resources:
        **needs(megabytes=80, minutes=0.5),
    params:
        code=code_of("post_vectors"),
        options=lambda w: options(settings=seeded(STUDY_2["vectors"])),
    shell:
        "{STAGE} post_vectors {params.options} --tokens {input:q} --out {output:q} 2> {log:q}"


rule set_scores:
    input:
        tokens=CACHE + "/word2vec/tokens.parquet",
        vectors=CACHE + "/word2vec/vectors.npz",
        categories=CACHE + "/categories.json",
    output:
        CACHE + "/word2vec/sets/{members}.npz",
    log:
        LOGS + "/set_scores/{members}.log",
    benchmark:
        LOGS + "/set_scores/{members}.tsv"
    # The largest sets first, so that the run does not end on one long job.
    priority: lambda wildcards: int(wildcards.members, 16).bit_count() // 8
    resources:
        **needs(megabytes=50, minutes=0.5),
    params:
        code=code_of("set_scores"),
        options=lambda w: options(
            name=w.members,
            settings=seeded({key: STUDY_2[key] for key in ("weighting", "C", "vector_weights")}),
        ),
    shell:
        "{STAGE} set_scores {params.options} --tokens {input.tokens:q} --vectors {input.vectors:q}"
        " --categories {input.categories:q} --out {output:q} 2> {log:q}"


rule technique_tables:
    input:
        scores=set_files,
        categories=CACHE + "/categories.json",
    output:
        tables("word2vec", "techniques", "different_topics", "same_topic"),
        tables("word2vec", "category_sets", "comparisons", "summary"),
    log:
        LOGS + "/technique_tables/job.log",
    benchmark:
        LOGS + "/technique_tables/job.tsv"
    resources:
        **needs(),
    params:
        code=code_of("technique_tables"),
        options=lambda w: options(grid=grid(w)),
    shell:
        "{STAGE} technique_tables {params.options} --scores {input.scores:q}"
        " --categories {input.categories:q} --out results/{wildcards.corpus}/word2vec 2> {log:q}"


rule technique_plots:
    input:
        across="results/{corpus}/word2vec/different_topics.csv",
        within="results/{corpus}/word2vec/same_topic.csv",
    output:
        multiext("results/{corpus}/word2vec/different_topics", ".png", ".svg"),
        multiext("results/{corpus}/word2vec/same_topic", ".png", ".svg"),
    log:
        LOGS + "/technique_plots/job.log",
    benchmark:
        LOGS + "/technique_plots/job.tsv"
    resources:
        **needs(),
    params:
        code=code_of("technique_plots"),
        options=lambda w: options(corpus=w.corpus),
    shell:
        "{STAGE} technique_plots {params.options} --across {input.across:q}"
        " --within {input.within:q} 2> {log:q}"
