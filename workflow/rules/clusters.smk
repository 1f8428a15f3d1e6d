from wordsmooth.smoothing.groups import group_names
from wordsmooth.wiring.setups import owner, setups

SETUPS = setups(config)
SMOOTHING = config["smoothing"]


def group_files(wildcards, kind):
    """The vectors or neighbours of every group in the wildcards' setup."""
    separator = SETUPS[wildcards.setup]["parent_separator"]
    groups = group_names(contents(wildcards)["categories"], separator)
    return expand(
        CACHE + "/smoothing/{setup}/{kind}/{group}.npz",
        corpus=wildcards.corpus,
        setup=owner(config, wildcards.setup, "vectors"),
        kind=kind,
        group=range(len(groups)),
    )


rule vectors:
    input:
        tokens=CACHE + "/tokens.parquet",
        categories=CACHE + "/categories.json",
    output:
        vectors=CACHE + "/smoothing/{setup}/vectors/{group}.npz",
        neighbours=CACHE + "/smoothing/{setup}/neighbours/{group}.npz",
    log:
        LOGS + "/vectors/{setup}_{group}.log",
    benchmark:
        LOGS + "/vectors/{setup}_{group}.tsv"
    resources:
        **needs(megabytes=80, minutes=1),
    params:
        code=code_of("vectors"),
        options=lambda w: options(
            group=int(w.group),
            separator=SETUPS[w.setup]["parent_separator"],
            settings=seeded(SETUPS[w.setup]["word2vec"]),
        ),
    shell:
        "{STAGE} vectors {params.options} --tokens {input.tokens:q}"
        " --categories {input.categories:q} --out {output.vectors:q}"
        " --neighbours {output.neighbours:q} 2> {log:q}"


use rule vectors as pooled_vectors with:
    output:
        vectors=CACHE + "/pooled/vectors.npz",
        neighbours=CACHE + "/pooled/neighbours.npz",
    log:
        LOGS + "/pooled_vectors/job.log",
    benchmark:
        LOGS + "/pooled_vectors/job.tsv"
    priority: 1
    params:
        code=code_of("vectors"),
        options=lambda w: options(
            group=None, separator=None, settings=seeded(SMOOTHING["word2vec"])
        ),


rule clusters:
    input:
        vectors=lambda w: group_files(w, "vectors"),
        neighbours=lambda w: group_files(w, "neighbours"),
        categories=CACHE + "/categories.json",
    output:
        CACHE + "/smoothing/{setup}/clusters/{theta}.json",
    log:
        LOGS + "/clusters/{setup}_{theta}.log",
    benchmark:
        LOGS + "/clusters/{setup}_{theta}.tsv"
    resources:
        **needs(megabytes=10, minutes=0.1),
    params:
        code=code_of("clusters"),
        options=lambda w: options(
            separator=SETUPS[w.setup]["parent_separator"],
            settings=seeded(
                {
                    "theta": float(w.theta),
                    "k": SETUPS[w.setup]["k"],
                    "sigma": SETUPS[w.setup]["sigma"],
                    "l": sorted({*SMOOTHING["l"], SMOOTHING["focus"]["l"]}),
                }
            ),
        ),
    shell:
        "{STAGE} clusters {params.options} --vectors {input.vectors:q}"
        " --neighbours {input.neighbours:q} --categories {input.categories:q}"
        " --out {output:q} 2> {log:q}"


rule pooled_clusters:
    input:
        vectors=CACHE + "/pooled/vectors.npz",
        neighbours=CACHE + "/pooled/neighbours.npz",
    output:
        CACHE + "/pooled/clusters/{theta}.json",
    log:
        LOGS + "/pooled_clusters/{theta}.log",
    benchmark:
        LOGS + "/pooled_clusters/{theta}.tsv"
    resources:
        **needs(),
    params:
        code=code_of("pooled_clusters"),
        options=lambda w: options(
            settings=seeded({"theta": float(w.theta), "k": SMOOTHING["pooled_k"]})
        ),
    shell:
        "{STAGE} pooled_clusters {params.options} --vectors {input.vectors:q}"
        " --neighbours {input.neighbours:q} --out {output:q} 2> {log:q}"
