from wordsmooth.wiring.inputs import tagger_of, tagger_paths


def shards(wildcards):
    if not tagger_of(config, wildcards.corpus):
        return CACHE + "/words.parquet"
    starts = range(0, contents(wildcards)["texts"], config["shard_size"])
    return [CACHE + f"/nouns/{shard}.parquet" for shard in range(len(starts))]


rule nouns:
    input:
        corpus=CACHE + "/corpus.parquet",
        tagger=lambda w: tagger_paths(config, w.corpus),
    output:
        CACHE + "/nouns/{shard}.parquet",
    log:
        LOGS + "/nouns/{shard}.log",
    benchmark:
        LOGS + "/nouns/{shard}.tsv"
    priority: 1
    resources:
        **needs(megabytes=10, minutes=0.1),
    params:
        code=code_of("nouns"),
        options=lambda w: options(
            tagger=tagger_of(config, w.corpus),
            shard=int(w.shard),
            size=config["shard_size"],
        ),
    shell:
        "{STAGE} nouns {params.options} --corpus {input.corpus:q} --out {output:q} 2> {log:q}"


rule words:
    input:
        CACHE + "/corpus.parquet",
    output:
        CACHE + "/words.parquet",
    log:
        LOGS + "/words/job.log",
    benchmark:
        LOGS + "/words/job.tsv"
    resources:
        **needs(megabytes=100, minutes=0.1),
    params:
        code=code_of("words"),
    shell:
        "{STAGE} words --corpus {input:q} --out {output:q} 2> {log:q}"


rule tokens:
    input:
        corpus=CACHE + "/corpus.parquet",
        shards=lambda w: expand(shards(w), corpus=w.corpus),
    output:
        CACHE + "/tokens.parquet",
    log:
        LOGS + "/tokens/job.log",
    benchmark:
        LOGS + "/tokens/job.tsv"
    priority: 1
    resources:
        **needs(megabytes=50, minutes=0.1),
    params:
        code=code_of("tokens"),
    shell:
        "{STAGE} tokens --corpus {input.corpus:q} --shards {input.shards:q} --out {output:q}"
        " 2> {log:q}"
